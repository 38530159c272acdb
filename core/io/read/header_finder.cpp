#include "core/io/read/header_finder.h"

#include <QFileInfo>
#include <algorithm>
#include <map>
#include <span>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

std::size_t filledCells(const Names& row) { return row.size() - static_cast<std::size_t>(std::ranges::count(row, "")); }

bool looksLikeNames(const Names& row) {
  return std::ranges::none_of(row, [](const std::string& cell) { return cell.find_first_of("0123456789") == 0; });
}

/// The width that most rows have, and how many have it.
std::pair<std::size_t, std::size_t> usualWidthOf(const std::vector<Names>& rows) {
  std::map<std::size_t, std::size_t> widths;
  std::pair<std::size_t, std::size_t> best;
  for (const Names& row : rows) best = std::max(best, {++widths[row.size()], row.size()});
  return {best.second, best.first};
}

struct RowShape {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t quotedCells = 0;
  std::size_t spacedCells = 0;
};

/// The first rows that are not blank, as one delimiter would split them.
struct Reading {
  Separators separators;
  std::vector<Names> rows;
  std::vector<RowShape> shapes;
  std::size_t usualWidth = 0;
  std::size_t usualRows = 0;
  /// Some value starts with a quote that does not enclose it.
  bool hasLooseQuote = false;

  auto merit() const { return std::tuple(usualWidth > 1, usualRows, usualWidth); }
};

Reading readWith(std::string_view head, Separators separators, std::size_t mostRows) {
  thread_local TextIndex index;
  scan(head, separators, index);
  Reading reading{separators};
  std::string scratch;
  for (std::size_t row = 0, field = 0; row < index.rowCount && reading.rows.size() < mostRows; ++row) {
    RowShape shape{index.fieldStarts[field], index.fieldStarts[index.rowEnds[row]]};
    Names cells;
    for (; field < index.rowEnds[row]; ++field) {
      const std::size_t begin = index.fieldStarts[field];
      const std::string_view text = trimmed(head.substr(begin, index.fieldStarts[field + 1] - 1 - begin));
      const bool opens = separators.quotes && text.starts_with('"');
      const bool isQuoted = opens && text.size() > 1 && text.ends_with('"');
      reading.hasLooseQuote = reading.hasLooseQuote || opens != isQuoted;
      shape.quotedCells += opens ? 1 : 0;
      shape.spacedCells += head[begin] == ' ' ? 1 : 0;
      cells.emplace_back(trimmed(isQuoted ? unquote(text, scratch) : text));
    }
    if (filledCells(cells) == 0) continue;
    reading.rows.push_back(std::move(cells));
    reading.shapes.push_back(shape);
  }
  std::tie(reading.usualWidth, reading.usualRows) = usualWidthOf(reading.rows);
  return reading;
}

Reading bestReading(std::string_view head, const TextOptions& options, bool mayLackHeader) {
  constexpr std::size_t rowsLookedAt = 100;
  const bool returnsOnly =
      head.find('\r') != std::string_view::npos && head.find('\n') >= head.size() - 1 && countByte(head, '\r') > 1;
  const auto read = [&](char delimiter) {
    Separators separators{delimiter, returnsOnly ? '\r' : '\n',
                          options.quoting.value_or(Quoting::Quotes) == Quoting::Quotes};
    Reading reading = readWith(head, separators, rowsLookedAt);
    // Query tools and Hive write quotes as they are. Hive's own files have no header either.
    const bool isRaw = (delimiter == '\t' || delimiter == '\x01') && reading.hasLooseQuote;
    const bool isHives = delimiter == '\x01' && !reading.rows.empty() && !looksLikeNames(reading.rows.front());
    if (options.quoting || !(isRaw || isHives)) return reading;
    separators.quotes = false;
    return readWith(head, separators, rowsLookedAt);
  };
  if (options.delimiter) return read(*options.delimiter);
  if (head.substr(0, head.find('\n')).find('\x01') != std::string_view::npos) return read('\x01');

  Reading best = read(',');
  for (const char delimiter : {'\t', ';', '|', '\x01'}) {
    Reading other = read(delimiter);
    // Values may be full of another delimiter, but column names are not.
    const bool splitsNames = std::ranges::any_of(
        other.rows, [&](const Names& row) { return row.size() == other.usualWidth && looksLikeNames(row); });
    const bool mayBeRight = splitsNames || (mayLackHeader && !best.rows.empty() && !looksLikeNames(best.rows.front()));
    if (other.usualWidth > 1 && mayBeRight && other.merit() > best.merit()) best = std::move(other);
  }
  return best;
}

/// The declared tables, those named like the file or one of its folders first.
std::vector<const DeclaredTable*> candidatesFor(const QString& path, const ReadOptions& options) {
  const QStringList steps = path.toLower().replace(u'#', u'/').split(u'/');
  std::vector<const DeclaredTable*> tables;
  for (const DeclaredTable& table : options.declared) tables.push_back(&table);
  std::ranges::stable_partition(tables, [&](const DeclaredTable* table) {
    return std::ranges::any_of(
        steps, [&](const QString& step) { return step.section(u'.', 0, 0) == foldedName(table->name); });
  });
  return tables;
}

/// The names that one declared table would give to a row of these cells, if it fits.
std::optional<Names> namesFrom(const DeclaredTable& table, const Names& cells, const ReadOptions& options) {
  Names names = table.columns;
  std::erase_if(names,
                [&](const std::string& name) { return findName(options.folderColumns.value_or(Names()), name); });
  if (names.size() + 1 == cells.size() && parseChangeType(cells.back()) && !findName(names, "type"))
    names.emplace_back("type");
  if (names.size() == cells.size() + table.partitionColumns) names.resize(cells.size());
  return names.size() == cells.size() ? std::optional(names) : std::nullopt;
}

bool holdsKnownName(const Names& row, const ReadOptions& options) {
  return !columnsFor(Purpose::Key, row).empty() ||
         std::ranges::any_of(options.declared, [&](const DeclaredTable& table) {
           return std::ranges::any_of(table.columns,
                                      [&](const std::string& name) { return findName(row, name).has_value(); });
         });
}

/// Nothing if the file has a header of its own.
std::optional<FileLayout> layoutWithoutHeader(FileLayout layout, std::string_view head, const Reading& reading,
                                              const ReadOptions& options) {
  const Names& header = reading.rows[findHeader(reading.rows)];
  const bool isHives = options.folderColumns && reading.separators.field == '\x01';
  if (holdsKnownName(header, options) || (looksLikeNames(header) && !isHives)) return std::nullopt;
  for (const DeclaredTable* table : candidatesFor(layout.path, options)) {
    TextOptions text = options.text;
    if (!text.delimiter) text.delimiter = table->text.delimiter.value_or(reading.separators.field);
    if (!text.quoting)
      text.quoting = *text.delimiter == '\x01' ? table->text.quoting.value_or(Quoting::None) : table->text.quoting;
    const Reading stored = bestReading(head, text, true);
    const std::optional<Names> names = namesFrom(*table, stored.rows.front(), options);
    if (!names) continue;
    layout.separators = stored.separators;
    layout.nullMarker = text.nullMarker.value_or(table->text.nullMarker.value_or(layout.nullMarker));
    if (text.quoting)
      layout.backslashes =
          text.quoting == Quoting::Backslash ? FileLayout::Backslashes::Escapes : FileLayout::Backslashes::Text;
    layout.wordIsNull = layout.wordIsNull && !options.folderColumns;
    layout.name(*names);
    std::ranges::copy_if(stored.rows, std::back_inserter(layout.preview),
                         [&](const Names& row) { return row.size() == names->size(); });
    return layout;
  }
  const bool mayBeNames = static_cast<std::size_t>(std::ranges::count_if(
                              header, [](const std::string& cell) { return looksLikeNames({cell}); })) *
                                  2 >
                              header.size() &&
                          looksLikeNames({header.front()});
  if (mayBeNames && !isHives) return std::nullopt;
  throw UserError(layout.path, 1,
                  say("there is no header row, and nothing else names its %1 columns. Give the table's CREATE TABLE "
                      "with --schema, or the names with --columns.",
                      reading.usualWidth));
}

QString formatName(char delimiter) {
  switch (delimiter) {
    case ',': return say("CSV");
    case '\t': return say("tab-separated text");
    case '\x01': return say("Hive text");
    default: return say("text separated by %1", std::string_view(&delimiter, 1));
  }
}

FileLayout layoutLike(const FileLayout& sibling, const QString& path, std::string_view head) {
  FileLayout layout = sibling;
  layout.path = path;
  if (sibling.headerLine == 0) return layout;
  const Reading reading = readWith(head, sibling.separators, sibling.headerLine);
  if (reading.rows.empty()) {
    layout.headerSize = head.size();
    return layout;
  }
  layout.headerSize = reading.shapes.back().end;
  layout.name(reading.rows.back());
  return layout;
}

}  // namespace

// A title fills few cells, or has another width than the row of names below it.
std::size_t findHeader(const std::vector<Names>& rows) {
  const std::size_t usualWidth = usualWidthOf(rows).first;
  std::size_t fullest = 0;
  for (const Names& row : rows) {
    if (row.size() == usualWidth) fullest = std::max(fullest, filledCells(row));
  }
  const auto usual = std::ranges::find(rows, usualWidth, &Names::size);
  const auto header = std::find_if(looksLikeNames(*usual) ? usual : rows.begin(), rows.end(),
                                   [&](const Names& row) { return filledCells(row) * 2 > fullest; });
  return header == rows.end() ? 0 : static_cast<std::size_t>(header - rows.begin());
}

FileLayout findLayout(const QString& path, std::string_view head, const ReadOptions& options) {
  if (options.sibling) return layoutLike(*options.sibling, path, head);
  const Reading reading = bestReading(head, options.text, !options.declared.empty());
  if (reading.rows.empty())
    throw UserError(path, 1, say("there is no header row. The file must start with its column names."));

  FileLayout layout;
  layout.path = path;
  layout.format = formatName(reading.separators.field);
  layout.separators = reading.separators;
  layout.nullMarker = options.text.nullMarker.value_or(std::string(nullField));
  layout.wordIsNull = !options.text.nullMarker && reading.separators.field == '\t';
  if (options.text.quoting == Quoting::Backslash) layout.backslashes = FileLayout::Backslashes::Escapes;
  if (!options.text.quoting && reading.separators.field == '\t') layout.backslashes = FileLayout::Backslashes::InDoubt;
  if (std::optional<FileLayout> bare = layoutWithoutHeader(layout, head, reading, options)) return *bare;

  const std::size_t header = findHeader(reading.rows);
  layout.quotesEverything = true;
  layout.spaceAfterDelimiter = reading.shapes[header].spacedCells > 0;
  for (std::size_t row = header; row < reading.rows.size(); ++row) {
    const std::size_t cells = reading.rows[row].size();
    layout.quotesEverything = layout.quotesEverything && reading.shapes[row].quotedCells == cells;
    layout.spaceAfterDelimiter = layout.spaceAfterDelimiter && reading.shapes[row].spacedCells + 1 >= cells;
    if (row > header && cells == reading.rows[header].size()) layout.preview.push_back(reading.rows[row]);
  }
  layout.headerLine =
      static_cast<std::uint32_t>(1 + countByte(head.substr(0, reading.shapes[header].begin), reading.separators.row));
  layout.headerSize = reading.shapes[header].end;
  layout.name(reading.rows[header]);
  for (Names& row : layout.preview) row.resize(layout.columns.size());
  return layout;
}

void adoptDeclaredTypes(FileLayout& layout, const ReadOptions& options) {
  const std::vector<const DeclaredTable*> tables = candidatesFor(layout.path, options);
  for (std::size_t column = layout.spellsByType ? layout.ownColumns() : 0; column < layout.columns.size(); ++column) {
    for (const DeclaredTable* table : tables) {
      const std::optional<std::size_t> declared = findName(table->columns, layout.columns[column]);
      if (!declared || table->name.empty()) continue;
      layout.types[column] = table->types[*declared];
      break;
    }
  }
}

}  // namespace zl
