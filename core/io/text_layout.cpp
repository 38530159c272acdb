#include "core/io/text_layout.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/column_names.h"
#include "core/model/image.h"

namespace zl {
namespace {

constexpr std::size_t rowsLookedAt = 100;
constexpr std::size_t mostColumns = 10'000;

struct HeadRow {
  std::vector<std::string> cells;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t quotedCells = 0;
  std::size_t spacedCells = 0;

  std::size_t filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }
  bool looksLikeNames() const {
    return std::ranges::none_of(cells, [](const std::string& cell) { return cell.find_first_of("0123456789") == 0; });
  }
};

/// The first rows that are not blank, as one delimiter would split them.
struct Reading {
  Separators separators;
  std::vector<HeadRow> rows;
  std::size_t usualWidth = 0;
  std::size_t usualRows = 0;

  auto merit() const { return std::tuple(usualWidth > 1, usualRows, usualWidth); }
};

Reading readWith(std::string_view head, Separators separators) {
  TextIndex index;
  scan(head, separators, index);
  Reading reading{separators, {}};
  std::map<std::size_t, std::size_t> widths;
  std::string scratch;
  for (std::size_t row = 0, field = 0; row < index.rowCount && reading.rows.size() < rowsLookedAt; ++row) {
    HeadRow read{{}, index.fieldStarts[field], index.fieldStarts[index.rowEnds[row]]};
    for (; field < index.rowEnds[row]; ++field) {
      const std::size_t begin = index.fieldStarts[field];
      const std::string_view text = trimmed(head.substr(begin, index.fieldStarts[field + 1] - 1 - begin));
      read.quotedCells += text.starts_with('"') ? 1 : 0;
      read.spacedCells += head[begin] == ' ' ? 1 : 0;
      read.cells.emplace_back(trimmed(text.size() > 1 && text.ends_with('"') ? unquote(text, scratch) : text));
    }
    if (read.filled() == 0) continue;
    const std::size_t width = read.cells.size();
    if (std::pair(++widths[width], width) > std::pair(reading.usualRows, reading.usualWidth)) {
      reading.usualRows = widths[width];
      reading.usualWidth = width;
    }
    reading.rows.push_back(std::move(read));
  }
  return reading;
}

Reading bestReading(std::string_view head, const TextOptions& options) {
  const bool returnsOnly =
      head.find('\r') != std::string_view::npos && head.find('\n') >= head.size() - 1 && countByte(head, '\r') > 1;
  const char rowEnd = returnsOnly ? '\r' : '\n';
  if (options.delimiter) return readWith(head, {*options.delimiter, rowEnd});
  Reading best = readWith(head, {',', rowEnd});
  for (const char delimiter : {'\t', ';', '|', '\x01'}) {
    Reading other = readWith(head, {delimiter, rowEnd});
    // Values may be full of another delimiter, but column names are not.
    const bool splitsNames = std::ranges::any_of(
        other.rows, [&](const HeadRow& row) { return row.cells.size() == other.usualWidth && row.looksLikeNames(); });
    if (other.usualWidth > 1 && splitsNames && other.merit() > best.merit()) best = std::move(other);
  }
  return best;
}

/// A title fills few cells, or has another width than the row of names below it.
std::size_t headerRow(const Reading& reading) {
  std::size_t fullest = 0;
  for (const HeadRow& row : reading.rows) {
    if (row.cells.size() == reading.usualWidth) fullest = std::max(fullest, row.filled());
  }
  const auto usual =
      std::ranges::find(reading.rows, reading.usualWidth, [](const HeadRow& row) { return row.cells.size(); });
  const auto header = std::find_if(usual->looksLikeNames() ? usual : reading.rows.begin(), reading.rows.end(),
                                   [&](const HeadRow& row) { return row.filled() * 2 > fullest; });
  return static_cast<std::size_t>(header - reading.rows.begin());
}

/// Hive prints every name as table.column.
void dropTablePrefix(std::vector<std::string>& names) {
  const std::string prefix = names.front().substr(0, names.front().find('.') + 1);
  if (!std::ranges::all_of(names, [&](const std::string& name) { return name.starts_with(prefix); })) return;
  for (std::string& name : names) name.erase(0, prefix.size());
}

void checkNames(const TextLayout& layout) {
  const auto refuse = [&](const QString& why) { throw UserError(layout.path, layout.headerLine, why); };
  if (layout.fieldCount > mostColumns) refuse(say("there are over %1 columns. Export fewer.", mostColumns));
  std::set<QString> seen;
  for (const std::string& name : layout.columns) {
    if (!seen.insert(foldedName(name)).second) {
      refuse(say("two columns are named %1. Rename one, or add a header row if there is none.", cited(name)));
    }
  }
}

}  // namespace

TextLayout findLayout(const QString& path, std::string_view head, const TextOptions& options) {
  const Reading reading = bestReading(head, options);
  if (reading.rows.empty()) {
    throw UserError(path, 1, say("there is no header row. The file must start with its column names."));
  }
  const std::size_t header = headerRow(reading);
  const HeadRow& names = reading.rows[header];

  TextLayout layout;
  layout.path = path;
  layout.separators = reading.separators;
  layout.nullMarker = options.nullMarker.value_or(std::string(nullField));
  layout.wordIsNull = !options.nullMarker && reading.separators.field == '\t';
  const std::span body = std::span(reading.rows).subspan(header);
  layout.quotesEverything =
      std::ranges::all_of(body, [](const HeadRow& row) { return row.quotedCells == row.cells.size(); });
  layout.spaceAfterDelimiter = names.spacedCells > 0 && std::ranges::all_of(body, [](const HeadRow& row) {
                                 return row.spacedCells + 1 >= row.cells.size();
                               });
  layout.columns = names.cells;
  layout.fieldCount = names.cells.size();
  layout.headerLine = static_cast<std::uint32_t>(1 + countByte(head.substr(0, names.begin), reading.separators.row));
  layout.headerSize = names.end;
  while (layout.columns.back().empty()) layout.columns.pop_back();
  dropTablePrefix(layout.columns);
  for (std::size_t column = 0; column < layout.columns.size(); ++column) {
    if (layout.columns[column].empty()) layout.columns[column] = "column_" + std::to_string(column + 1);
  }
  for (std::size_t row = header + 1; row < reading.rows.size(); ++row) {
    if (reading.rows[row].cells.size() == layout.fieldCount) layout.preview.push_back(reading.rows[row].cells);
  }
  checkNames(layout);
  return layout;
}

}  // namespace zl
