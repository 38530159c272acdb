#include "core/project/source_schema.h"

#include "core/model/key_order.h"
#include "core/project/column_roles.h"

namespace zl {
namespace {

/// pandas writes a column of integers as 7.0 once it has held a NULL, and then no key would meet its other rows.
void checkKeysAreSpelledAlike(const FileLayout& file, std::size_t keyColumn, const Inputs& earlier) {
  for (const auto& other : earlier.files) {
    if (other->entries.empty() || file.preview.empty()) continue;
    const std::string_view ours = file.preview.front()[keyColumn];
    const std::string_view theirs = fieldAt(other->entries.front().record->image(), earlier.schema.key.front());
    const auto hasPoint = [](std::string_view key) {
      return key.ends_with(".0") && isInteger(key.substr(0, key.size() - 2));
    };
    if (!(hasPoint(ours) && isInteger(theirs)) && !(hasPoint(theirs) && isInteger(ours))) continue;
    file.refuse(
        0,
        say("keys are written like %1 here but like %2 in %3, so they would never match. Export both as whole numbers.",
            cited(ours), cited(theirs), other->path));
  }
}

}  // namespace

RecordColumns SourceSchema::locate(FileLayout file) const {
  Columns mayLack = inputs_->pairing.tableOnly;
  for (std::size_t column = 0; column < logColumns_.size(); ++column) {
    if (logColumns_[column].isAdded) mayLack.push_back(column);
    for (const std::string& name : logColumns_[column].names) {
      if (const std::optional<std::size_t> place = findName(file.columns, name))
        file.columns[*place] = inputs_->schema.names[column];
    }
  }
  RecordColumns columns = locateColumns(inputs_->schema, file, mayLack);
  checkKeysAreSpelledAlike(file, columns.key.front(), *inputs_);
  return columns;
}

void SourceSchema::settle() {
  Schema& schema = inputs_->schema;
  if (opener_->options().table) opener_->declare(schema.names);
  const FileLayout origin = opener_->requireSource();
  const CapturedLog* log = opener_->log();
  if (opener_->options().table) return pairWithTable(origin);

  Names names = origin.columns;
  if (const std::optional<std::size_t> level = opener_->options().dimension ? copyLevel(origin) : std::nullopt)
    std::erase(names, origin.folderColumns[*level]);
  if (!opener_->options().dimension && !log)
    names =
        findLogRoles(origin, {}, opener_->options(), inputs_->conventions.grain, opener_->options().changes.isEmpty())
            .dataNames;
  const FileLayout widened = log ? withColumnsOf(*log, origin, names) : origin;
  for (const std::string& name : log ? widened.columns : Names()) {
    const std::optional<std::size_t> column = log->findColumn(name);
    if (!column || findName(names, name) || log->columns[*column].isAltered) continue;
    inputs_->notices << say(
        "Column %1 appears in the log with no ALTER TABLE, so it is NULL in each row until that row changes.",
        cited(name));
  }
  if (log) names = widened.columns;
  schema = makeSchema(names, widened, opener_->optionsKeyedFor(names));
  findLogColumns();
  opener_->declare(names);
  schema.comparedAs = opener_->comparedTypes(schema);
  for (const std::string& name : {inputs_->conventions.startColumn, inputs_->conventions.endColumn}) {
    if (!findName(names, name)) continue;
    origin.refuse(origin.headerLine,
                  say("it has a column %1 already. If it is a zipper table, open it with --table. Otherwise give the "
                      "zipper's dates other names with --start-column and --end-column.",
                      cited(name)));
  }
  if (inputs_->conventions.partitionBy == PartitionBy::Status &&
      findName(names, inputs_->conventions.partitionColumns.front()))
    origin.refuse(origin.headerLine,
                  say("it has a column dp already, which would name the partitions. Give --partition-by end."));
}

void SourceSchema::findLogColumns() {
  for (const CapturedLog* log = opener_->log(); const std::string& name : log ? inputs_->schema.names : Names()) {
    const std::optional<std::size_t> column = log->findColumn(name);
    logColumns_.push_back(column ? log->columns[*column] : LogColumn());
  }
}

void SourceSchema::pairWithTable(const FileLayout& source) {
  findLogColumns();
  FileLayout table;
  table.columns = inputs_->schema.names;
  if (const std::optional<SoftDelete> flag = locateSoftDelete(table, opener_->options(), false)) {
    inputs_->pairing.deletedColumn = flag->column;
    inputs_->pairing.deletedValues = {flag->value};
  }
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const LogColumn logged = column < logColumns_.size() ? logColumns_[column] : LogColumn();
    const auto isInSource = [&](const std::string& name) { return findName(source.columns, name).has_value(); };
    if (!isInSource(table.columns[column]) && !logged.isAdded && std::ranges::none_of(logged.names, isInSource))
      inputs_->pairing.tableOnly.push_back(column);
  }
}

}  // namespace zl
