#pragma once

#include <string>

#include "core/engine/history.h"
#include "core/sql/dialect.h"

namespace zl {

/// The columns that user_binlog has besides the data: the day, insert/update/delete, and the order of commits.
struct LogColumnNames {
  std::string day, type, position;
};

/// The statements that the jobs run, over user_link, user_link_tmp, user_dim and user_binlog.
class JobSql {
 public:
  JobSql(const Inputs& inputs, const Dialect& dialect);

  /// One statement below a comment that gives its reason. A step with nothing to do is a comment alone.
  std::string statement(const History& history, StepIndex step) const;
  std::string asOfQuery(Day day) const;

  /// Quoted, and renamed where a data column has the usual name.
  const LogColumnNames& logColumns() const { return log_; }

 private:
  std::string load(const Job& job) const;
  std::string stageClosed(const Job& job) const;
  std::string stageKept(const Job& job) const;
  std::string stageCarried(const Job& job) const;
  std::string stageOpened(const Job& job) const;
  std::string stageReopened(const Job& job) const;
  std::string drop(const History& history, StepIndex step) const;

  std::string lastChange(const Job& job) const;
  std::string columnsOf(std::string_view alias) const;
  std::string keysMatch() const;
  std::string trackedMatch() const;
  std::string isOpen() const;
  std::string endsAfter(Day day) const;
  std::string date(Day day) const { return dialect_->literal(conventions_.spell(day)); }
  std::string endDate(Day day) const { return dialect_->literal(conventions_.spellEnd(day)); }

  const Inputs* inputs_;
  const Dialect* dialect_;
  Conventions conventions_;
  SqlTable table_;
  std::vector<std::string> columns_;
  std::string firstKey_;
  LogColumnNames log_;
  std::string rank_;
};

}  // namespace zl
