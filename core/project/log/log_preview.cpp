#include "core/project/log/log_preview.h"

#include <QScopeGuard>

#include "core/base/words.h"
#include "core/model/zone_clock.h"

namespace zl {

QString previewLog(FilePreview& preview, const InputOpener& opener, const QStringList& paths, std::size_t rowCount) {
  const QTimeZone& zone = opener.readOptions().zone;
  std::map<TableName, TableTally> tables;
  QString chosen = opener.options().sourceTable.value_or(QString());
  const auto listTables = qScopeGuard([&] {
    for (const TableFilter isChosen = tablesMatching(chosen); const auto& [name, tally] : tables)
      preview.tables.push_back({name.text(), tally.changes, tally.days(zone), isChosen(name)});
  });
  const std::unique_ptr<CapturedLog> log = opener.readLog(paths, &tables);
  chosen = log->table;
  preview.format = log->format;
  preview.columns = log->layout.columns;
  preview.types = log->layout.types;
  for (const char* name : {"type", "logged_at"}) preview.columns.push_back(unusedName(name, preview.columns));
  preview.types.resize(preview.columns.size());

  ZoneClock clock(zone);
  for (const LoggedRow& row : std::span(log->rows).first(std::min(rowCount, log->rows.size()))) {
    std::vector<Value>& values = preview.rows.emplace_back(log->columns.size());
    FieldReader fields(row.type == RecordType::Delete ? row.before : row.after);
    for (const ColumnDefinition& column : row.shape->columns) {
      const Field field = fields.next();
      values[log->findColumn(column.name).value_or(0)] = field == absentField ? "…" : decode(field);
    }
    values.emplace_back(wordFor(row.type));
    values.emplace_back(toText(clock.timeAt(row.origin.time.micros())).toStdString());
  }
  return listed(log->key);
}

}  // namespace zl
