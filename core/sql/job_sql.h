#pragma once

#include <string>

#include "core/engine/history.h"
#include "core/io/column_names.h"
#include "core/model/table_columns.h"
#include "core/sql/dialect.h"

namespace zl {

/// The columns that user_binlog has besides the data: the day, insert/update/delete, and the order of commits.
/// For instants it also has the change's time, and the end that this gives the row before. A log that a time zone cuts
/// into days has the day in UTC, which only a mistaken job reads.
struct LogColumnNames {
  std::string day, type, position, time, closingTime, utcDay;

  const std::string& dayFor(const Job& job) const { return job.rules.has(MistakeKind::WrongTimeZone) ? utcDay : day; }
};

/// The warehouse's tables, not yet quoted.
struct SqlNames {
  std::string table = "user_link";
  std::string dimension = "user_dim";
  std::string log = "user_binlog";
  /// After the table's name.
  std::string stagingSuffix = "_tmp";
};

using SqlSink = std::function<void(std::string_view)>;

/// The statements that the jobs run. It borrows the inputs.
class JobSql {
 public:
  JobSql(const Inputs& inputs, const Dialect& dialect, const SqlNames& names = {});

  /// One statement below a comment that gives its reason. A step with nothing to do is a comment alone.
  std::string statement(const History& history, StepIndex step) const;
  /// What a job without mistakes would run in its place, if that differs.
  std::optional<std::string> correctStatement(const History& history, StepIndex step) const;

  /// A row's values in all of the table's columns.
  std::vector<std::string> literals(const Version& row) const;
  /// What a repair script needs before and after the repair's own statements.
  std::string prepareRepair(const History& history, const JobRun& repair, const std::string& backup) const;
  std::string finishRepair(const History& history, const JobRun& repair) const;

  // What a script needs besides. Some of these are empty in some dialects.
  std::string createTable() const;
  std::string createStaging() const;
  std::string createSource(bool replaces) const;
  std::string describeSource() const;
  std::string requireStaged(std::size_t count) const;
  /// A rewind's last step, whichever partitions the table has by then.
  std::string dropSince(DayRange days, const std::vector<Partition>& others) const;
  /// A job that knows nothing of the data, after its own rewind.
  std::string templateOf(const Job& job) const;
  std::string auditQueries() const;
  std::string extractQueries(int oneIn) const;

  const Dialect& dialect() const { return *dialect_; }
  const std::string& tableName() const { return table_.name; }
  const std::string& dimensionName() const { return dimension_; }
  const std::string& logName() const { return binlog_; }
  /// The log's columns after the data, renamed where a data column has the usual name, and a change's values in them.
  const Names& logColumns() const { return logColumns_; }
  std::vector<Value> logValues(const Record& change, std::size_t position) const;
  /// Of a repair's two tables.
  const std::string& fixName() const { return fix_; }
  const std::string& fixKeysName() const { return fixKeys_; }

 private:
  std::string load(const Job& job) const;
  std::string stageClosed(const Job& job) const;
  std::string stageKept(const Job& job) const;
  std::string stageCarried(const Job& job) const;
  std::string stageOpened(const Job& job) const;
  std::string stageReopened(const Job& job) const;
  std::string stageClosedAtInstants(const Job& job) const;
  std::string stageOpenedAtInstants(const Job& job) const;
  std::string stageRepaired(const History& history, const JobRun& repair) const;
  std::string overwrite(const Job& job) const;
  /// Each of the table's columns, from the data, the start and the end.
  std::string storedColumns() const;
  std::string derive(const Bookkeeping& column) const;
  std::string drop(const std::vector<PartitionValues>& partitions) const;
  std::string statementOf(const Job& job, const History& history, StepIndex step) const;

  std::vector<PartitionValues> partitionsOf(const History& history, StepIndex step) const;
  std::string isIn(const PartitionValues& partition) const;
  std::string isAffected(const History& history, const JobRun& repair) const;
  std::vector<std::string> dataDefinitions() const;
  std::string cameSince(Day day) const;
  std::string requireNothingAfter(Day day) const;
  std::string overwriteShared() const;
  std::string listEmptied() const;

  std::string logOf(const Job& job) const;
  std::string isRead(const Job& job) const;
  std::string stays(const Job& job) const;

  /// The WITH clause that defines `decidingChange_`: each id's last change of the day, or for instants its first
  /// version.
  std::string withChanges(const Job& job) const;
  std::string withStretches(const Job& job, const std::string& lastOfEach) const;
  /// The open row's values, with the change's untracked ones where `takesChange` holds.
  std::string keptValues(const std::string& takesChange) const;
  std::string keyList() const;
  std::string wholeRow(std::size_t leftOut = 0) const;
  std::string columnsOf(std::string_view alias) const;
  std::string keysMatch() const;
  std::string trackedMatch() const;
  std::string isOpen(std::string_view alias = "t.") const;
  std::string reaches(Day day) const;
  std::string date(Day day) const { return dialect_->literal(conventions_.spell(day)); }
  std::string endDate(Day day) const { return dialect_->literal(conventions_.spellEnd(day)); }

  const Inputs* inputs_;
  const Dialect* dialect_;
  Conventions conventions_;
  TableColumns stored_;
  SqlTable table_;
  std::string start_;
  std::string end_;
  std::string decidingChange_;
  std::string staging_;
  std::string intoStaging_;
  std::string dimension_;
  std::string binlog_;
  std::string fix_;
  std::string fixKeys_;
  Names logColumns_;
  std::vector<std::string> columns_;
  std::string firstKey_;
  LogColumnNames log_;
  std::string rank_;
};

/// Joins parts, starting a new line before one grows long.
std::string wrapped(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace zl
