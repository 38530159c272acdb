#include "core/project/input_opener.h"

#include "core/base/error.h"
#include "core/io/read/zipper_reader.h"

namespace zl {

namespace {

bool isPipe(const QString& path) {
  const QFileInfo file(path);
  return file.exists() && !file.isFile() && !file.isDir();
}

/// A pipe cannot be opened a second time, so its failure is final.
template <class Open>
const FileLayout* unlessItFails(const QString& path, Open open) {
  try {
    return &open();
  } catch (const UserError&) {
    if (isPipe(path)) throw;
    return nullptr;
  }
}

/// The source's own CREATE TABLE would respell a padded number, or the values from another time than its own.
void forgetMisleadingTypes(const CapturedLog& log, std::vector<DeclaredTable>& tables) {
  for (DeclaredTable& table : tables) {
    const bool isMysql = !table.key.empty() || !table.charset.empty();
    for (std::size_t column = 0; isMysql && column < table.columns.size(); ++column) {
      const std::optional<std::size_t> place = log.findColumn(table.columns[column]);
      if (place && (log.columns[*place].changesType || log.columns[*place].definition.zeroFill > 0))
        table.types[column] = {};
    }
  }
}

}  // namespace

InputOpener::InputOpener(const InputOptions& options, Progress& progress) : options_(&options), progress_(&progress) {
  read_.text = textOptionsOf(options);
  read_.zone = timeZoneOf(options);
  logOptions_ = {{}, read_.zone, read_.text.encoding};
  if (options.columns) declare(namesIn(options.columns));
  if (options.schema) logOptions_.declared = readCreateTables(*options.schema, read_.text.encoding);
  std::ranges::copy(logOptions_.declared, std::back_inserter(read_.declared));
}

QStringList InputOpener::capturedAmong(const QStringList& paths) {
  QStringList captured;
  std::ranges::copy_if(paths, std::back_inserter(captured), isCapturedLog);
  return captured;
}

std::unique_ptr<CapturedLog> InputOpener::readLog(const QStringList& paths,
                                                  std::map<TableName, TableTally>* tables) const {
  if (!tables && !read_.zone.isValid()) {
    throw UserError(paths.front(), 0,
                    say("this log has instants, so the time zone decides each change's day. Give the source's with "
                        "--time-zone, such as Asia/Shanghai or +08:00."));
  }
  LogOptions options = logOptions_;
  options.countsRows = tables != nullptr;
  return readCapturedLog(paths, options_->sourceTable, options, *progress_, tables);
}

CapturedLog* InputOpener::log() {
  if (!log_) {
    const QStringList paths = capturedAmong(options_->changes);
    log_ = paths.isEmpty() ? nullptr : readLog(paths);
    if (*log_) forgetMisleadingTypes(**log_, read_.declared);
  }
  return log_->get();
}

InputOptions InputOpener::optionsKeyedFor(const Names& columns) {
  InputOptions keyed = *options_;
  if (keyed.key || !log()) return keyed;
  QStringList key;
  for (const std::string& name : log()->key) {
    const auto column = std::ranges::find_if(
        columns, [&](const std::string& some) { return log()->findColumn(some) == log()->findColumn(name); });
    if (column == columns.end()) return keyed;
    key << toText(*column);
  }
  if (!key.isEmpty()) keyed.key = key.join(u',');
  return keyed;
}

void InputOpener::declare(Names columns, std::size_t partitionColumns) {
  const ColumnTypes types(columns.size());
  read_.declared.push_back({{}, std::move(columns), types, partitionColumns});
}

const FileLayout* InputOpener::peek(const QString& path, Role role) {
  return unlessItFails(path, [&]() -> const FileLayout& { return require(path, role); });
}

std::pair<QString, Role> InputOpener::firstSource() const {
  if (options_->dimension) return {*options_->dimension, Role::Dimension};
  return {(options_->changes + options_->snapshots).value(0), Role::Changes};
}

const FileLayout* InputOpener::peekSource() {
  if (!options_->hasSource()) return nullptr;
  return unlessItFails(firstSource().first, [&]() -> const FileLayout& { return requireSource(); });
}

const FileLayout& InputOpener::requireSource() {
  if (!options_->dimension && log()) return log()->layout;
  const auto [path, role] = firstSource();
  return require(path, role);
}

std::unique_ptr<TableReader> InputOpener::open(const QString& path, Role role) {
  if (auto known = peeked_.extract(path); known && known.mapped()) return std::move(known.mapped());
  std::unique_ptr<TableReader> reader = openTable(path, read_);
  const auto isDated = [&] { return !columnsFor(Purpose::Day, reader->layout().columns).empty(); };
  if (role != Role::Changes || isDated() || isPipe(path)) return reader;

  ReadOptions dated = read_;
  dated.readsFoldersAbove = true;
  reader = openTable(path, dated);
  dated.readsDateInName = options_->snapshots.contains(path) && !options_->timeColumn && !isDated();
  return dated.readsDateInName ? openTable(path, dated) : std::move(reader);
}

std::unique_ptr<TableReader> InputOpener::openCopy(const QString& path, const FolderValue& copy) const {
  ReadOptions one = read_;
  one.only = copy;
  return openTable(path, one);
}

ColumnTypes InputOpener::comparedTypes(const Schema& schema) {
  if (options_->paths().size() == (log() ? capturedAmong(options_->changes).size() : 1)) return {};
  const QStringList logs = options_->changes + options_->snapshots;
  ColumnTypes types = schema.types;
  for (const FileLayout* file : {options_->dimension ? peek(*options_->dimension, Role::Dimension) : nullptr,
                                 logs.isEmpty() || log() ? nullptr : peek(logs.front(), Role::Changes),
                                 options_->otherTable ? peek(*options_->otherTable, Role::Table) : nullptr}) {
    for (std::size_t column = 0; file && column < schema.size(); ++column) {
      const std::optional<std::size_t> place = findName(file->columns, schema.names[column]);
      if (place && types[column].isText()) types[column] = file->types[*place];
    }
  }
  // A captured log is in the server's own spelling, so the others follow it where it knows a type.
  for (std::size_t column = 0; log() && column < schema.size(); ++column) {
    const std::optional<std::size_t> place = log()->findColumn(schema.names[column]);
    if (!place || log()->columns[*place].definition.kind == ColumnDefinition::Kind::Unknown) continue;
    const ColumnType logged = log()->layout.types[*place];
    if (!options_->table || (!logged.isText() && types[column].kind != ColumnType::Kind::Boolean))
      types[column] = logged;
  }
  for (const std::size_t column : schema.key) types[column] = {};
  return types;
}

std::map<Day, FolderValue> copiesIn(const FileLayout& folder, std::size_t level) {
  std::map<Day, FolderValue> copies;
  for (const Value& value : folder.folderValues[level]) {
    const std::optional<ParsedTime> time = parseTime(value.value_or(""));
    if (!time || looksLikeOpenEnd(*value, time)) return {};
    copies[time->day] = {folder.folderColumns[level], value};
  }
  return copies;
}

std::optional<std::size_t> copyLevel(const FileLayout& folder) {
  for (const std::size_t level : columnsFor(Purpose::Day, folder.folderColumns)) {
    if (!copiesIn(folder, level).empty()) return level;
  }
  return std::nullopt;
}

}  // namespace zl
