#include "tests/support/sqlite_warehouse.h"

#include <stdexcept>

#include "core/base/words.h"
#include "core/sql/job_sql.h"

namespace zl::test {

SqliteWarehouse::SqliteWarehouse(const Dataset& dataset) : dataset_(&dataset) {
  sqlite3* opened = nullptr;
  sqlite3_open(":memory:", &opened);
  database_.reset(opened);
  std::string data;
  for (const std::string& name : dataset.schema.names) data += (data.empty() ? "" : ", ") + sqliteDialect().name(name);
  const Names log = JobSql(dataset, sqliteDialect()).logColumns();
  run("CREATE TABLE user_dim (" + data + ")");
  run("CREATE TABLE user_binlog (" + data + ", " + log[0] + ", " + log[1] + ", " + log[2] +
      " INTEGER, change_time, closing_time, utc_day)");
  std::string stored;
  const TableColumns columns(dataset.schema, dataset.conventions, dataset.days(), true);
  for (const std::string& name : columns.names()) stored += (stored.empty() ? "" : ", ") + sqliteDialect().name(name);
  run("CREATE TABLE user_link (" + stored + ")");
  run("CREATE TABLE user_link_tmp (" + data + ", start_date, end_date)");
  for (const std::vector<Value>& row : rowsOf(dataset.storedTable(), true)) insert("user_link", row);
}

void SqliteWarehouse::useLog(const Edition& edition) {
  run("DELETE FROM user_dim; DELETE FROM user_binlog");
  std::size_t position = 0;
  const auto positionOf = [&](const Record& change) {
    return change.extraSize > 0 ? std::string(change.extraFields()) : std::to_string(position++);
  };
  const auto add = [&](const Record& record) {
    std::vector<Value> values = decodeAll(record.image(), dataset_->schema.size());
    if (record.type == RecordType::Loaded) return insert("user_dim", values);
    values.insert(values.end(),
                  {dataset_->conventions.spell(record.day()), toText(record.type).toStdString(), positionOf(record),
                   dataset_->conventions.spell(record.start), dataset_->conventions.spellEnd(record.start),
                   dataset_->conventions.spell(record.dayInUtc())});
    insert("user_binlog", values);
  };
  for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
    for (const Record* record : edition.changes.of(key)) add(*record);
  }
  for (const auto& file : dataset_->files) {
    if (file->edition > static_cast<std::size_t>(&edition - dataset_->editions.data())) continue;
    for (const Record* record : file->keyless) add(*record);
  }
}

void SqliteWarehouse::insert(const std::string& table, const std::vector<Value>& values) {
  std::string list;
  for (const Value& value : values) list += (list.empty() ? "" : ", ") + sqliteDialect().literal(value);
  run("INSERT INTO " + table + " VALUES (" + list + ")");
}

void SqliteWarehouse::run(const std::string& sql) { query(sql); }

SqliteWarehouse::Rows SqliteWarehouse::query(const std::string& sql) {
  Rows rows;
  const auto collect = [](void* into, int count, char** texts, char** /*names*/) {
    std::vector<Value>& row = static_cast<Rows*>(into)->emplace_back();
    for (const char* text : std::span(texts, count)) row.push_back(text ? Value(text) : Value());
    return 0;
  };
  if (sqlite3_exec(database_.get(), sql.c_str(), collect, &rows, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(database_.get()) + (" in\n" + sql));
  }
  std::ranges::sort(rows);
  return rows;
}

SqliteWarehouse::Rows SqliteWarehouse::rowsOf(const TableView& table, bool asStored) const {
  Conventions conventions = dataset_->conventions;
  if (!asStored) conventions.columnOrder.clear();
  const TableColumns columns(dataset_->schema, conventions, dataset_->days(), asStored);
  Rows rows;
  Versions versions;
  for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
    table(key, versions);
    for (const Version& version : versions) {
      ByteSink image;
      columns.append(image, version);
      rows.push_back(decodeAll(image.view(), columns.names().size()));
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace zl::test
