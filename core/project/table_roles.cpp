#include "core/project/table_roles.h"

namespace zl {
namespace {

using Kind = Bookkeeping::Kind;

/// Tells bookkeeping from data by a column's name and by how its first values go with their rows' dates.
class BookkeepingFinder {
 public:
  BookkeepingFinder(const FileLayout& table, const TableRoles& roles, const InputOptions& options)
      : table_(&table), roles_(&roles), order_(textOptionsOf(options).dateOrder), openEnd_(openEndOf(options)) {}

  std::optional<Bookkeeping> recognise(std::size_t column, bool isNamed, bool sourceLacksIt) const {
    const std::string& name = table_->columns[column];
    const auto isFor = [&](Purpose purpose) { return !columnsFor(purpose, {name}).empty(); };
    const bool inFolders = findName(table_->folderColumns, name).has_value();
    Bookkeeping found{Kind::Stamp, name, table_->types[column]};
    const auto as = [&](Kind kind) {
      found.kind = kind;
      return found;
    };
    const bool mayPartition = isNamed || inFolders || isFor(Purpose::Partition);
    if ((mayPartition || isFor(Purpose::Current)) && learnStates(column, found)) return as(Kind::Current);
    if (mayPartition && learnEndDays(column, found)) return as(Kind::EndDay);
    if ((inFolders || name == "pt_start") && learnStartDays(column, found)) return as(Kind::StartDay);
    if (isFor(Purpose::VersionNumber) || ((isNamed || sourceLacksIt) && isFor(Purpose::Version)))
      return as(Kind::VersionNumber);
    found.isUnique = foldedName(name).endsWith(u"scd_id");
    if (isFor(Purpose::RowHash)) return as(Kind::Hash);
    if (!isNamed && !isFor(Purpose::LoadStamp)) return std::nullopt;
    return as(most([&](const Names& row) { return row[column] == row[roles_->start]; }) ? Kind::StartCopy
                                                                                        : Kind::Stamp);
  }

 private:
  template <class Test>
  bool most(Test test) const {
    return static_cast<std::size_t>(std::ranges::count_if(table_->preview, test)) * 2 > table_->preview.size();
  }

  bool isOpen(const Names& row) const {
    const std::string& end = row[roles_->end];
    return end == table_->nullMarker || (openEnd_ && *openEnd_ == end) || looksLikeOpenEnd(end, parseTime(end, order_));
  }

  bool learnStates(std::size_t column, Bookkeeping& found) const {
    return most([&](const Names& row) {
      const std::optional<std::string> other = oppositeState(row[column], isOpen(row));
      if (!other) return false;
      (isOpen(row) ? found.whenOpen : found.whenClosed) = row[column];
      Value& opposite = isOpen(row) ? found.whenClosed : found.whenOpen;
      if (!opposite) opposite = other;
      return true;
    });
  }

  bool namesDayOf(const Names& row, std::size_t column, std::size_t dates, Bookkeeping& found) const {
    const std::optional<ParsedTime> day = parseTime(row[column], order_);
    const std::optional<ParsedTime> date = parseTime(row[dates], order_);
    if (day) found.dayStyle = DateStyle(row[column], order_);
    return day && date && day->day == date->day;
  }

  bool learnEndDays(std::size_t column, Bookkeeping& found) const {
    std::optional<Value> whenOpen;
    const bool agrees = most([&](const Names& row) {
      if (!isOpen(row)) return namesDayOf(row, column, roles_->end, found);
      if (!looksLikeOpenEnd(row[column], parseTime(row[column])) && row[column] != row[roles_->end]) return false;
      whenOpen = row[column] == nullField ? Value() : row[column];
      if (parseTime(row[column])) found.dayStyle = DateStyle(row[column], order_);
      return true;
    });
    found.whenOpen = whenOpen.value_or(found.dayStyle.spell(Day::from({9999, 12, 31}).value_or(Day())));
    return agrees;
  }

  bool learnStartDays(std::size_t column, Bookkeeping& found) const {
    return !table_->preview.empty() && std::ranges::all_of(table_->preview, [&](const Names& row) {
      return namesDayOf(row, column, roles_->start, found);
    });
  }

  const FileLayout* table_;
  const TableRoles* roles_;
  DateOrder order_;
  std::optional<Value> openEnd_;
};

/// The columns that partition the warehouse's table, as far as anything tells.
Names partitionColumnsOf(const Conventions& conventions, const FileLayout& table, const ReadOptions& read) {
  Names names = table.folderColumns;
  for (const DeclaredTable& declared : read.declared) {
    const auto isHere = [&](const std::string& name) { return findName(table.columns, name).has_value(); };
    if (names.empty() && !declared.name.empty() && findName(declared.columns, conventions.startColumn) &&
        std::ranges::all_of(declared.columns, isHere))
      names.assign(declared.columns.end() - static_cast<std::ptrdiff_t>(declared.partitionColumns),
                   declared.columns.end());
  }
  if (names.empty()) {
    for (const Bookkeeping& column : conventions.bookkeeping) {
      if (column.followsFromRow() && !columnsFor(Purpose::Partition, {column.name}).empty())
        names.push_back(column.name);
    }
  }
  for (std::string& name : names) name = table.columns[findName(table.columns, name).value_or(0)];
  return names;
}

}  // namespace

TableRoles findTableRoles(const FileLayout& table, const FileLayout* source, const InputOptions& options) {
  const auto find = [&](const InputOptions::Text& name, Purpose purpose, std::string_view option) {
    if (name) return namedColumn(table.columns, name->toStdString(), table, option);
    const std::optional<std::size_t> column = onlyOne(table, columnsFor(purpose, table.columns), option);
    if (!column) refuseColumns(table, say("a zipper table needs a start and an end column. Name it with %1.", option));
    return *column;
  };
  TableRoles roles{find(options.startColumn, Purpose::Start, "--start-column"),
                   find(options.endColumn, Purpose::End, "--end-column")};
  if (roles.start == roles.end) refuseColumns(table, say("--start-column and --end-column name the same column."));

  const Columns named = options.bookkeeping == u"none"
                            ? Columns()
                            : namedColumns(table.columns, options.bookkeeping, table, "--bookkeeping");
  const BookkeepingFinder finder(table, roles, options);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (column == roles.start || column == roles.end) continue;
    // A log's own dt is its day.
    const bool inSource = source && findName(source->columns, name) && columnsFor(Purpose::Partition, {name}).empty();
    const bool isData = inSource || findName(namesIn(options.key), name) || findName(namesIn(options.track), name);
    const bool isNamed = std::ranges::count(named, column) > 0;
    const auto found = isNamed || (!options.bookkeeping && !isData)
                           ? finder.recognise(column, isNamed, source != nullptr)
                           : std::nullopt;
    if (found) {
      roles.bookkeeping.push_back(*found);
      roles.bookkeepingPlaces.push_back(column);
    } else {
      roles.dataNames.push_back(name);
    }
  }
  return roles;
}

void findPartitioning(Conventions& conventions, const FileLayout& table, const ReadOptions& read,
                      const InputOptions& options) {
  const Names columns = partitionColumnsOf(conventions, table, read);
  const auto has = [&](Kind kind) {
    return std::ranges::any_of(columns,
                               [&](const std::string& name) { return conventions.partitionKindOf(name) == kind; });
  };
  // These tools keep one plain table.
  const bool isPlain = conventions.isInstant() || foldedName(conventions.startColumn).startsWith(u'_') ||
                       foldedName(conventions.startColumn).startsWith(u"dbt_");
  PartitionBy by = columns.empty() && !isPlain ? PartitionBy::StartAndEnd : PartitionBy::None;
  if (has(Kind::Current)) by = PartitionBy::Status;
  if (has(Kind::EndDay)) by = has(Kind::StartDay) ? PartitionBy::StartAndEnd : PartitionBy::End;

  const std::optional<PartitionBy> given = partitionByOf(options);
  conventions.partition(!given || (given == PartitionBy::End && by == PartitionBy::Status) ? by : *given, columns);
  for (const std::string& name : given ? Names() : columns) {
    if (std::ranges::count(conventions.partitionColumns, name) == 0) conventions.foreignFolder = name;
  }
  if (!conventions.bookkeeping.empty() && (conventions.bookkeeping.front().isStored))
    conventions.columnOrder = table.columns;
  if (conventions.partitionBy != PartitionBy::StartAndEnd) conventions.columnOrder = table.columns;
}

}  // namespace zl
