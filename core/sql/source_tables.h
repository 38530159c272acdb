#pragma once

#include "core/sql/job_sql.h"

namespace zl {

/// Writes INSERT statements of a size that any engine accepts.
class Inserter {
 public:
  Inserter(std::string table, SqlSink write) : table_(std::move(table)), write_(std::move(write)) {}

  void add(const std::vector<std::string>& literals);
  void flush();

 private:
  std::string table_;
  SqlSink write_;
  std::vector<std::string> rows_;
};

/// Changes with no key, which some mistakes trip over.
std::vector<const Record*> keylessChanges(const Dataset& dataset, std::size_t edition);

/// The rows of the dimension and the log that these jobs read.
void writeSourceRows(const Dataset& dataset, const JobSql& sql, std::span<const JobRun> jobs, const SqlSink& write);

}  // namespace zl
