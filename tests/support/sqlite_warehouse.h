#pragma once

#include <sqlite3.h>

#include <memory>
#include <string>
#include <vector>

#include "core/engine/history.h"
#include "core/sql/dialect.h"

namespace zl::test {

/// The warehouse's four tables in SQLite, for running the statements that the window shows.
class SqliteWarehouse {
 public:
  using Rows = std::vector<std::vector<Value>>;

  explicit SqliteWarehouse(const Dataset& dataset);

  void useLog(const Edition& edition);
  void run(const std::string& sql);
  /// Sorted.
  Rows query(const std::string& sql);

  /// The engine's rows in the same form: that of the table, or else of staging.
  Rows rowsOf(const TableView& table, bool asStored) const;

 private:
  void insert(const std::string& table, const std::vector<Value>& values);

  const Dataset* dataset_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

}  // namespace zl::test
