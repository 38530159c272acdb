#include "core/io/read/row_block.h"

#include <simdjson.h>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

bool isText(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

QString notText() {
  return say("these bytes are not valid text. Name the file's encoding with --encoding; Chinese Excel saves GB18030.");
}

}  // namespace

Projection::Projection(Columns columns) : columns_(std::move(columns)) {
  isRun_ =
      !columns_.empty() && columns_.front() != absent &&
      std::ranges::adjacent_find(columns_, [](std::size_t a, std::size_t b) { return b != a + 1; }) == columns_.end();
}

void RowBlock::start(const FileLayout& layout, Filling filling) {
  layout_ = &layout;
  filling_ = filling;
  ownColumns_ = layout.ownColumns();
  spellsLikeImages_ = layout.separators.field == ',' && layout.nullMarker == nullField && !layout.wordIsNull;
  rows_.clear();
  columns_.assign(layout.columns.size(), {});
  spelled_.resize(columns_.size());
}

void RowBlock::locateColumns(const char* text, const std::uint32_t* starts) {
  for (std::size_t column = 0; column < ownColumns_; ++column) {
    columns_[column] = {text, starts + column, ~0U, filling_ == Filling::Split && column + 1 == layout_->fieldCount,
                        column > 0 && layout_->spaceAfterDelimiter};
  }
}

void RowBlock::split(const FileLayout& layout, std::size_t size, std::uint32_t firstLine, std::size_t lineCount) {
  start(layout, Filling::Split);
  const std::string_view text(text_.data(), size);
  checkEncoding(text, firstLine);
  scan(text, layout.separators, index_);
  const std::uint32_t* starts = index_.fieldStarts.data();
  locateColumns(text.data(), starts);

  const bool rowsAreLines = lineCount == index_.rowCount;
  const std::size_t width = layout.fieldCount;
  const bool allNamed = width == ownColumns_;
  rows_.resize(index_.rowCount);
  std::size_t kept = 0;
  Row row{0, layout.linesBefore + firstLine};
  for (std::size_t number = 0; number < index_.rowCount; ++number) {
    const std::uint32_t next = index_.rowEnds[number];
    const std::size_t fields = next - row.index;
    const std::size_t length = starts[next] - starts[row.index];
    const bool plainlySound = fields == width && allNamed && length > 3 * width + 1;
    if (plainlySound || admit(row, fields)) rows_[kept++] = row;
    const std::size_t lines =
        rowsAreLines ? 1 : countByte(text.substr(starts[row.index], length), layout.separators.row);
    row = {next, row.line + static_cast<std::uint32_t>(lines)};
  }
  rows_.resize(kept);
  if (index_.finishedSize() != size) {
    refuse(row, say("a quote opens a value here and is never closed. Close it, or give --quoting none if quotes are "
                    "plain text."));
  }
}

void RowBlock::begin(const FileLayout& layout) {
  start(layout, Filling::Built);
  built_.clear();
  builtStarts_.assign(1, 0);
}

void RowBlock::end() {
  built_.pad(scanPadding);
  locateColumns(built_.view().data(), builtStarts_.data());
  if (isText(built_.view())) return;
  for (const Row row : rows_) {
    if (!isText(built_.view().substr(builtStarts_[row.index],
                                     builtStarts_[row.index + ownColumns_] - builtStarts_[row.index])))
      refuse(row, notText());
  }
}

void RowBlock::adopt(const FileLayout& layout, Cells& cells, std::uint32_t rowCount, std::uint32_t firstLine) {
  start(layout, Filling::Adopted);
  cells_ = &cells;
  rows_.resize(rowCount);
  for (std::uint32_t row = 0; row < rowCount; ++row) rows_[row] = {row, layout.linesBefore + firstLine + row};
}

void RowBlock::spellColumn(std::size_t column) {
  auto& [text, starts] = spelled_[column];
  text.clear();
  if (column < ownColumns_) {
    starts.resize(rows_.empty() ? 0 : rows_.back().index + 2);
    for (const Row row : rows_) {
      starts[row.index] = static_cast<std::uint32_t>(text.size());
      cells_->append(column, row.index, text);
      text.append(',');
      starts[row.index + 1] = static_cast<std::uint32_t>(text.size());
    }
  } else {
    const Value& constant = layout_->constants[column - ownColumns_];
    if (constant && layout_->separators.quotes) appendField(text, *constant, ',', layout_->nullMarker);
    if (!constant || !layout_->separators.quotes) text.append(constant.value_or(layout_->nullMarker));
    starts.assign({0, static_cast<std::uint32_t>(text.size()) + 1});
  }
  text.pad(scanPadding);
  columns_[column] = {text.view().data(), starts.data(), column < ownColumns_ ? ~0U : 0};
}

void RowBlock::checkEncoding(std::string_view text, std::uint32_t firstLine) const {
  if (isText(text)) return;
  std::uint32_t line = firstLine;
  for (std::size_t end = 0; (end = text.find(layout_->separators.row)) != std::string_view::npos; ++line) {
    if (!isText(text.substr(0, end))) break;
    text.remove_prefix(end + 1);
  }
  layout_->refuse(line, notText());
}

bool RowBlock::isBlank(std::size_t begin, std::size_t end) const {
  const std::string_view text(text_.data() + begin, end - begin);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool fieldStart = at == 0 || text[at - 1] == layout_->separators.field;
    if (fieldStart && text.substr(at, 2) == "\"\"") {
      ++at;
    } else if (text[at] != layout_->separators.field &&
               std::string_view(" \t\r\n\x1A").find(text[at]) == std::string_view::npos) {
      return false;
    }
  }
  return true;
}

bool RowBlock::admit(Row row, std::size_t fields) const {
  const std::uint32_t* starts = index_.fieldStarts.data() + row.index;
  if (isBlank(starts[0], starts[fields])) return false;
  if (fields == layout_->fieldCount && isBlank(starts[ownColumns_], starts[fields])) return true;

  const std::string_view text(text_.data() + starts[0], starts[fields] - starts[0] - 1);
  if (text.find(layout_->separators.row) != std::string_view::npos) {
    refuse(row, say("a quoted value runs on into the next line, which gives this row %1 fields and not %2. Look for a "
                    "quote that is not closed.",
                    fields, ownColumns_));
  }
  if (layout_->headerLine == 0) {
    refuse(row, say("this row has %1 fields, but the table has %2 columns. The file may be cut short, or a value may "
                    "hold a line break.",
                    fields, ownColumns_));
  }
  refuse(row, say("this row has %1 fields, but the header names %2. Add what is missing, or put quotes around a value "
                  "that holds the delimiter.",
                  fields, ownColumns_));
}

std::string_view RowBlock::unquoted(Row row, std::size_t column) {
  const std::string_view field = raw(row, column);
  std::size_t quote = 1;
  while ((quote = field.find('"', quote)) < field.size() - 1 && field[quote + 1] == '"') quote += 2;
  if (quote != field.size() - 1) {
    refuse(row, column,
           say("text follows the closing quote in %1. Write a quote inside a value twice, or give --quoting none.",
               cited(field)));
  }
  return unquote(field, scratch_);
}

std::string_view RowBlock::unescaped(Row row, std::size_t column) {
  const std::string_view field = raw(row, column);
  if (column >= ownColumns_ || field.find('\\') == std::string_view::npos || field == nullField) return field;
  if (layout_->backslashes == FileLayout::Backslashes::Escapes) return unescape(field, scratch_);
  if (mayBeEscaped(field)) refuse(row, column, escapeDoubt(field));
  return field;
}

/// Whether these fields have quotes only where an image would.
bool RowBlock::quotesLikeImage(Row row, std::size_t first, std::size_t last) const {
  if (!layout_->separators.quotes || layout_->backslashes != FileLayout::Backslashes::Text) return false;
  for (std::size_t column = first; column <= last; ++column) {
    const std::string_view field = columns_[column][row];
    const auto begin = static_cast<std::size_t>(field.data() - text_.data());
    if (!index_.anyAwkward(begin, begin + field.size())) continue;
    if (field.size() < 3 || field.front() != '"' || field.back() != '"') return false;
    bool isNeeded = false;
    for (std::size_t at = 1; at + 1 < field.size(); ++at) {
      isNeeded = isNeeded || field[at] == ',' || field[at] == '"';
      if (field[at] != '"') continue;
      ++at;
      if (field[at] != '"' || at + 1 == field.size()) return false;
    }
    if (!isNeeded) return false;
  }
  return true;
}

inline bool RowBlock::copyRun(Row row, const Columns& columns, ByteSink& out) {
  const std::size_t first = columns.front();
  const std::size_t last = columns.back();
  const std::uint32_t* starts = columns_[0].starts + row.index;
  const char* text = columns_[0].text;
  const std::size_t begin = starts[first];
  const std::size_t end = starts[last] + columns_[last][row].size();
  if (filling_ == Filling::Split && index_.anyAwkward(begin, end) &&
      !(spellsLikeImages_ && quotesLikeImage(row, first, last)))
    return false;
  char* copy = out.extend(end - begin);
  std::memcpy(copy, text + begin, end - begin);
  if (spellsLikeImages_) return true;

  const std::size_t markerSize = layout_->nullMarker.size();
  for (std::size_t column = first; column <= last; ++column) {
    const std::size_t size = (column < last ? starts[column + 1] - 1 : end) - starts[column];
    if (column < last) copy[starts[column + 1] - 1 - begin] = ',';
    if (size != 2 && size != 4 && size != markerSize) continue;
    if (const Field field(text + starts[column], size); isNull(field) != (field == nullField)) {
      out.truncate(out.size() - (end - begin));
      return false;
    }
  }
  return true;
}

inline void RowBlock::appendOne(Row row, std::size_t column, ByteSink& out) {
  if (column == Projection::absent) return out.append(nullField);
  if (column >= ownColumns_) return appendValue(out, layout_->constants[column - ownColumns_]);
  if (filling_ == Filling::Adopted) return cells_->append(column, row.index, out);
  const std::string_view field = columns_[column][row];
  if (filling_ == Filling::Built) return out.append(field);
  if (isNull(field)) return out.append(nullField);
  const auto begin = static_cast<std::size_t>(field.data() - text_.data());
  if (field != nullField && !index_.anyAwkward(begin, begin + field.size())) return out.append(field);
  appendField(out, value(row, column));
}

void RowBlock::appendImage(Row row, const Projection& projection, ByteSink& out) {
  const Columns& columns = projection.columns();
  const bool mayCopy = projection.isRun() && columns.back() < ownColumns_ && filling_ != Filling::Adopted &&
                       !layout_->spaceAfterDelimiter;
  if (mayCopy && copyRun(row, columns, out)) return;
  const std::size_t before = out.size();
  const bool isDone = filling_ == Filling::Adopted && cells_->appendQuickly(columns, row.index, out);
  for (std::size_t at = 0; !isDone && at < columns.size(); ++at) {
    if (at > 0) out.append(',');
    appendOne(row, columns[at], out);
  }
  if (filling_ == Filling::Adopted && !isText(out.view().substr(before)))
    refuse(row, say("these bytes are not UTF-8 text."));
}

void RowBlock::refuse(Row row, std::size_t column, const QString& why) const {
  refuse(row, say("in column %1, %2", layout_->columns[column], why));
}

void RowBlock::refuse(Row row, const QString& why) const { layout_->refuse(row.line - layout_->linesBefore, why); }

bool mayBeEscaped(std::string_view text) {
  bool any = false;
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string_view::npos; at += 2) {
    if (text.substr(at + 1, 1).find_first_of("\\nt") != 0) return false;
    any = true;
  }
  return any;
}

std::string_view unescape(std::string_view text, std::string& scratch) {
  constexpr std::string_view letters = "ntr0";
  scratch.clear();
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escapes = text[at] == '\\' && at + 1 < text.size();
    const std::size_t letter = escapes ? letters.find(text[++at]) : std::string_view::npos;
    scratch += letter < letters.size() ? "\n\t\r"[letter] : text[at];
  }
  return scratch;
}

QString escapeDoubt(std::string_view text) {
  return say(
      "the backslash in %1 may be plain text, or an escape as mysql and Spark print them. Give --quoting "
      "backslash, or else --quoting quotes.",
      cited(text));
}

}  // namespace zl
