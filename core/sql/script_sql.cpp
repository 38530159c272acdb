// The part of JobSql that a script needs around the jobs' own statements.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/model/typed_text.h"
#include "core/sql/job_sql.h"

namespace zl {

using fmt::format;
using Parts = std::vector<std::string>;

Parts JobSql::dataDefinitions() const {
  Parts definitions;
  for (std::size_t column = 0; column < columns_.size(); ++column)
    definitions.push_back(columns_[column] + ' ' + dialect_->typeName(inputs_->schema.types[column]));
  return definitions;
}

std::string JobSql::createTable() const {
  Parts definitions;
  for (std::size_t column = 0; const std::string& name : stored_.names())
    definitions.push_back(dialect_->name(name) + ' ' + dialect_->typeName(stored_.types()[column++]));
  return dialect_->create(table_.name, definitions, table_.partitionColumns.size());
}

std::string JobSql::createStaging() const {
  Parts definitions = dataDefinitions();
  for (const std::string& name : {start_, end_}) definitions.push_back(name + ' ' + dialect_->typeName({}));
  return dialect_->create("IF NOT EXISTS " + staging_, definitions, 0);
}

std::string JobSql::createSource(bool replaces) const {
  Parts log = dataDefinitions();
  for (const std::string& name : logColumns_)
    log.push_back(dialect_->name(name) + ' ' +
                  dialect_->typeName(dialect_->name(name) == log_.position ? ColumnType{ColumnType::Kind::Integer, 64}
                                                                           : ColumnType()));
  const std::string drops =
      replaces ? format("DROP TABLE IF EXISTS {};\nDROP TABLE IF EXISTS {};\n", dimension_, binlog_) : "";
  return drops + dialect_->create(dimension_, dataDefinitions(), 0) + '\n' + dialect_->create(binlog_, log, 0);
}

std::string JobSql::describeSource() const {
  const QString shape =
      say("The log must have the table's data columns, and: %1. They are its day, insert, update or delete, and the "
          "order of commits.",
          listed(logColumns_));
  return "-- " + shape.simplified().replace(u';', u',').toStdString();
}

std::vector<Value> JobSql::logValues(const Record& change, std::size_t position) const {
  std::vector<Value> values{conventions_.spell(change.day()), std::string(wordFor(change.type)),
                            std::to_string(position)};
  if (logColumns_.size() > values.size())
    values.push_back(conventions_.isInstant() ? conventions_.spell(change.start)
                                              : conventions_.spell(change.dayInUtc()));
  if (logColumns_.size() > values.size()) values.push_back(conventions_.spellEnd(change.start));
  return values;
}

std::string JobSql::requireStaged(std::size_t count) const {
  return comment(
             "The drops below were worked out for exactly these rows. With others, stop here and use the template.") +
         '\n' + dialect_->require(format("count(*) = {}", count), staging_);
}

std::string JobSql::cameSince(Day day) const {
  return format("t.{} >= {} OR (t.{} >= {} AND NOT ({}))", start_, date(day), end_, endDate(day), isOpen());
}

std::string JobSql::dropSince(DayRange days, const std::vector<Partition>& others) const {
  if (!dialect_->keepsEmptyPartitions())
    return format("DELETE FROM {} AS t WHERE {};", table_.name, cameSince(days.first));
  Parts statements{comment("By day, so that this also clears what a failed run has left.")};
  for (std::size_t level = 0; level < table_.partitionColumns.size() && !conventions_.rewritesHistory(); ++level) {
    if (conventions_.partitionKindOf(conventions_.partitionColumns[level]) == Bookkeeping::Kind::Current) continue;
    std::vector<PartitionValues> values;
    for (Day day = days.first; day <= days.last; ++day) values.push_back({conventions_.valuesOf({day, day})[level]});
    statements.push_back(dialect_->drop({table_.name, {table_.partitionColumns[level]}}, values));
  }
  std::vector<PartitionValues> named(others.size());
  std::ranges::transform(others, named.begin(), [&](Partition partition) { return conventions_.valuesOf(partition); });
  if (!named.empty() && !table_.partitionColumns.empty()) statements.push_back(dialect_->drop(table_, named));
  statements.push_back(comment("Nothing that came later may be left."));
  statements.push_back(dialect_->require("count(*) = 0", format("{} t WHERE {}", table_.name, cameSince(days.first))));
  return format("{}", fmt::join(statements, "\n"));
}

/// A partition that takes rows of many days cannot be dropped by day, and an overwrite would pass it by if it got none.
std::string JobSql::overwriteShared() const {
  if (conventions_.partitionBy == PartitionBy::StartAndEnd || table_.partitionColumns.empty()) return {};
  std::string statements;
  for (const Day end : {Day::open(), Partition::anyClose}) {
    if (end != Day::open() && !conventions_.rewritesHistory()) break;
    const PartitionValues partition = conventions_.valuesOf({Partition::anyStart, end});
    statements += dialect_->overwriteOne(
                      table_, partition, "SELECT " + wholeRow(partition.size()),
                      format("FROM (SELECT {} FROM {}) t WHERE {}", storedColumns(), staging_, isIn(partition))) +
                  '\n';
  }
  return statements;
}

std::string JobSql::listEmptied() const {
  if (table_.partitionColumns.empty()) return drop({});
  Parts same;
  Parts listed;
  for (const std::string& column : table_.partitionColumns) {
    same.push_back(format("s.{0} {1} t.{0}", column, dialect_->sameAs()));
    listed.push_back("t." + column);
  }
  const std::string emptied = format("{} AND NOT EXISTS (\n  SELECT 1 FROM (SELECT {} FROM {}) s\n  WHERE {})",
                                     isOpen(), storedColumns(), staging_, fmt::join(same, " AND "));
  const std::string query =
      format("SELECT DISTINCT {} FROM {} t\nWHERE {};", fmt::join(listed, ", "), table_.name, emptied);
  if (!dialect_->keepsEmptyPartitions())
    return format("{}\nDELETE FROM {} AS t WHERE {};", query, table_.name, emptied);
  return comment(
             "The job is not done until each partition that this lists has been dropped, with\nALTER TABLE ... DROP "
             "PARTITION (...). Until then its rows are in the table twice.") +
         '\n' + query;
}

std::string JobSql::requireNothingAfter(Day day) const {
  // Written ends are compared with the day's own, so that the day and the one before are the only variables.
  const auto isLater = [&](const std::string& column, Day written) {
    const std::string spelled = conventions_.dateStyle.spellDate(written);
    return format("substr(t.{}, 1, {}) > {}", column, toText(spelled).size(), dialect_->text(spelled));
  };
  const std::string check =
      dialect_->require("count(*) = 0", format("{} t WHERE {} OR ({} AND NOT ({}))", table_.name, isLater(start_, day),
                                               isLater(end_, conventions_.writtenEnd(day)), isOpen()));
  return comment("This runs the latest day. For an earlier one, write a script with --from.") + '\n' + check;
}

std::string JobSql::templateOf(const Job& job) const {
  const Job rewind{JobKind::Rewind, job.day};
  const bool closesOut = job.kind == JobKind::CloseOut;
  const std::string shared = overwriteShared();
  const std::string beginning =
      comment("First the table goes back to before the day, so that the job can run again after any failure.");
  const std::string isFirst =
      format("{} {} '%01'", dialect_->text(conventions_.dateStyle.spellDate(job.day)), closesOut ? "LIKE" : "NOT LIKE");
  const Parts statements{conventions_.layout == Layout::Monthly ? dialect_->require(isFirst, {}) : "",
                         requireNothingAfter(job.day),
                         beginning + '\n' + dialect_->clear(staging_),
                         stageReopened(rewind),
                         shared.empty() ? overwrite(rewind) : shared,
                         dropSince({job.day, job.day}, {}),
                         dialect_->clear(staging_),
                         conventions_.isInstant() ? stageClosedAtInstants(job) : stageClosed(job),
                         !closesOut || conventions_.rewritesHistory() ? stageKept(job) : "",
                         closesOut ? stageCarried(job) : "",
                         conventions_.isInstant() ? stageOpenedAtInstants(job) : stageOpened(job),
                         overwrite(job),
                         listEmptied()};
  std::string text;
  for (const std::string& statement : statements) text += statement.empty() ? "" : statement + "\n\n";
  return text;
}

}  // namespace zl
