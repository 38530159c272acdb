#include "core/sql/repair_script.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <set>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/sql/job_sql.h"
#include "core/sql/source_tables.h"

namespace zl {
namespace {

/// Two repairs never share a backup, and a second run of one stops before it can replace its own.
std::string backupName(const ListedRows& plan) {
  QCryptographicHash hash(QCryptographicHash::Sha1);
  for (const ListedRow& listed : plan) {
    hash.addData(fmt::format("{}{}{}{}", listed.row.image(), listed.row.interval.start.micros(),
                             listed.row.interval.end.micros(), static_cast<int>(listed.side)));
  }
  return "_backup_" + hash.result().toHex().left(8).toStdString();
}

void writeFixedRows(const Dataset& dataset, const History& history, const JobRun& repair, const JobSql& sql,
                    const Dialect& dialect, OutputFile& out) {
  std::set<PartitionId> written;
  for (const PartitionChange& change : history.steps[repair.writeStep].partitions) written.insert(change.partition);
  const SqlSink write = [&](std::string_view text) { out.write(text); };
  Inserter keys(sql.fixKeysName(), write);
  Inserter fixed(sql.fixName(), write);
  std::vector<RowId> rows;
  std::optional<KeyIndex> previous;
  for (const ListedRow& listed : *repair.repair) {
    if (std::exchange(previous, listed.key) == listed.key) continue;
    std::vector<std::string> key;
    for (const std::size_t column : dataset.schema.key)
      key.push_back(dialect.literal(decode(fieldAt(listed.row.image(), column))));
    key.emplace_back("1");
    keys.add(key);
    history.tableRows(listed.key, repair.lastStep, rows);
    for (const RowId row : rows) {
      if (written.contains(history.partitionOf(row))) fixed.add(sql.literals(history.version(row)));
    }
  }
  keys.flush();
  fixed.flush();
}

}  // namespace

void writeRepairScript(const Dataset& dataset, const History& history, const JobRun& repair, const Dialect& dialect,
                       const std::string& table, OutputFile& out) {
  if (const auto& column = dataset.conventions.foreignFolder) {
    throw UserError(
        say("The table is also partitioned by %1 in a way that these statements would not respect. Export the "
            "repaired table and load it in place of the old rows.",
            cited(*column)));
  }
  // The daily job's own staging table is left alone.
  const JobSql sql(dataset, dialect, {.table = table, .stagingSuffix = "_fix_staging"});
  if (repair.repair->empty()) {
    out.write("-- There is nothing to change.\n");
    return out.commit();
  }
  const std::string backup = dialect.tableName(table + backupName(*repair.repair));
  out.write("-- Repairs the table. Ids that are not listed here keep their rows.\n" +
            sql.prepareRepair(history, repair, backup));
  writeFixedRows(dataset, history, repair, sql, dialect, out);
  out.write('\n' + sql.statement(history, repair.firstStep + 1) + "\n\n" + sql.statement(history, repair.writeStep) +
            "\n\n" + sql.finishRepair(history, repair));
  out.commit();
}

}  // namespace zl
