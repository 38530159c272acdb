#include "core/io/row_block.h"

#include <simdjson.h>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

Projection::Projection(std::vector<std::size_t> columns) : columns_(std::move(columns)) {
  isRun_ =
      !columns_.empty() && columns_.front() != absent &&
      std::ranges::adjacent_find(columns_, [](std::size_t a, std::size_t b) { return b != a + 1; }) == columns_.end();
}

void RowBlock::split(std::size_t size, std::uint32_t firstLine, std::size_t lineCount) {
  const std::string_view text(text_.data(), size);
  checkEncoding(text, firstLine);
  scan(text, layout_->separators, index_);

  const bool rowsAreLines = lineCount == index_.rowCount;
  const std::size_t width = layout_->fieldCount;
  const bool allNamed = width == layout_->columns.size();
  rows_.resize(index_.rowCount);
  std::size_t kept = 0;
  Row row{index_.fieldStarts.data(), firstLine};
  for (std::size_t number = 0; number < index_.rowCount; ++number) {
    const std::uint32_t* next = index_.fieldStarts.data() + index_.rowEnds[number];
    const auto fields = static_cast<std::size_t>(next - row.starts);
    const std::size_t length = *next - *row.starts;
    const bool plainlySound = fields == width && allNamed && length > 3 * width + 1;
    if (plainlySound || admit(row, fields)) rows_[kept++] = row;
    const std::size_t lines = rowsAreLines ? 1 : countByte(text.substr(*row.starts, length), layout_->separators.row);
    row = {next, row.line + static_cast<std::uint32_t>(lines)};
  }
  rows_.resize(kept);
  if (index_.finishedSize() != size) {
    throw UserError(layout_->path, row.line,
                    say("a quote opens a value here and is never closed. Close it, or export the file again."));
  }
}

void RowBlock::checkEncoding(std::string_view text, std::uint32_t firstLine) const {
  if (simdjson::validate_utf8(text.data(), text.size())) return;
  std::uint32_t line = firstLine;
  for (std::size_t end = 0; (end = text.find(layout_->separators.row)) != std::string_view::npos; ++line) {
    if (!simdjson::validate_utf8(text.data(), end)) break;
    text.remove_prefix(end + 1);
  }
  throw UserError(
      layout_->path, line,
      say("these bytes are not valid text. Name the file's encoding with --encoding; Chinese Excel saves GB18030."));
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
  if (isBlank(row.starts[0], row.starts[fields])) return false;
  const std::size_t named = layout_->columns.size();
  if (fields == layout_->fieldCount && isBlank(row.starts[named], row.starts[fields])) return true;
  const std::string_view text(text_.data() + row.starts[0], row.starts[fields] - row.starts[0] - 1);
  if (text.find(layout_->separators.row) != std::string_view::npos) {
    throw UserError(layout_->path, row.line,
                    say("a quoted value runs on into the next line, which gives this row %1 fields and not %2. Look "
                        "for a quote that is not closed.",
                        fields, named));
  }
  throw UserError(layout_->path, row.line,
                  say("this row has %1 fields, but the header names %2. Add what is missing, or put quotes around a "
                      "value that holds the delimiter.",
                      fields, named));
}

std::string_view RowBlock::unquoted(Row row, std::size_t column) {
  const std::string_view field = raw(row, column);
  std::size_t quote = 1;
  while ((quote = field.find('"', quote)) < field.size() - 1 && field[quote + 1] == '"') quote += 2;
  if (quote != field.size() - 1) {
    refuse(row, column, say("text follows the closing quote in %1. Write a quote inside a value twice.", cited(field)));
  }
  return unquote(field, scratch_);
}

void RowBlock::appendImage(Row row, const Projection& projection, ByteSink& out) {
  const std::vector<std::size_t>& columns = projection.columns();
  if (projection.isRun() && layout_->spellsLikeImages()) {
    const std::string_view last = raw(row, columns.back());
    const std::size_t begin = row.starts[columns.front()];
    const std::size_t end = row.starts[columns.back()] + last.size();
    if (!index_.anyAwkward(begin, end)) {
      char* copy = out.extend(end - begin);
      std::memcpy(copy, text_.data() + begin, end - begin);
      if (layout_->separators.field == ',') return;
      for (std::size_t column = columns.front(); column < columns.back(); ++column)
        copy[row.starts[column + 1] - 1 - begin] = ',';
      return;
    }
  }
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (at > 0) out.append(',');
    const std::size_t column = columns[at];
    const std::string_view field = column == Projection::absent ? std::string_view() : raw(row, column);
    if (column == Projection::absent || isNull(field)) {
      out.append(nullField);
    } else if (field == nullField ||
               index_.anyAwkward(row.starts[column], field.data() + field.size() - text_.data())) {
      appendField(out, value(row, column));
    } else {
      out.append(field);
    }
  }
}

void RowBlock::refuse(Row row, std::size_t column, const QString& why) const {
  throw UserError(layout_->path, row.line, say("in column %1, %2", layout_->columns[column], why));
}

}  // namespace zl
