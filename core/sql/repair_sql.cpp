// The part of JobSql that repairs. It reads two more tables: user_link_fix_keys has the repaired keys, and
// user_link_fix their right rows in the affected partitions.
#include <fmt/format.h>

#include "core/sql/job_sql.h"

namespace zl {

using fmt::format;

std::vector<std::string> JobSql::literals(const Version& row) const {
  std::vector<std::string> all;
  ByteSink image;
  stored_.append(image, row);
  for (const Value& value : decodeAll(image.view(), stored_.names().size())) all.push_back(dialect_->literal(value));
  return all;
}

std::string JobSql::wholeRow(std::size_t leftOut) const {
  std::vector<std::string> parts;
  for (const std::string& name : stored_.names()) parts.push_back("t." + dialect_->name(name));
  parts.resize(parts.size() - leftOut);
  return wrapped(parts, ",");
}

std::string JobSql::isIn(const PartitionValues& partition) const {
  std::vector<std::string> tests;
  for (const Value& value : partition)
    tests.push_back(
        format("t.{} {}", table_.partitionColumns[tests.size()], value ? "= " + dialect_->text(*value) : "IS NULL"));
  return tests.empty() ? "1 = 1" : format("({})", fmt::join(tests, " AND "));
}

std::string JobSql::isAffected(const History& history, const JobRun& repair) const {
  std::vector<std::string> tests;
  for (const StepIndex step : {repair.writeStep, repair.lastStep}) {
    for (const PartitionValues& partition : partitionsOf(history, step)) tests.push_back(isIn(partition));
  }
  if (tests.empty()) return "1 = 0";
  // One long chain of ORs would nest deeper than parsers allow.
  constexpr std::size_t longestChain = 40;
  while (tests.size() > 1) {
    std::vector<std::string> chains;
    for (std::size_t at = 0; at < tests.size(); at += longestChain) {
      chains.push_back(format(
          "({})", fmt::join(std::span(tests).subspan(at, std::min(longestChain, tests.size() - at)), "\n  OR ")));
    }
    tests = std::move(chains);
  }
  return tests.front();
}

std::string JobSql::stageRepaired(const History& history, const JobRun& repair) const {
  std::vector<std::string> sameKey;
  for (const std::size_t column : inputs_->schema.key)
    sameKey.push_back(format("c.{0} {1} t.{0}", columns_[column], dialect_->sameAs()));
  return comment(
             "The affected partitions as they should be: the repaired ids' right rows, and everyone else's as they "
             "are.") +
         format(
             "\n{}\nSELECT * FROM {}\nUNION ALL\nSELECT {}\nFROM {} t LEFT JOIN {} c ON {}\nWHERE c.{} IS NULL AND {};",
             intoStaging_, fix_, wholeRow(), table_.name, fixKeys_, fmt::join(sameKey, " AND "), rank_,
             isAffected(history, repair));
}

std::string JobSql::prepareRepair(const History& history, const JobRun& repair, const std::string& backup) const {
  std::string script = format("{}\nCREATE TABLE {} AS SELECT * FROM {} t\nWHERE {};\n\n", dialect_->settings(false),
                              backup, table_.name, isAffected(history, repair));
  const auto recreate = [&](std::string_view table, const std::string& columns) {
    script += format("DROP TABLE IF EXISTS {0};\nCREATE TABLE {0} AS SELECT {1} FROM {2} t WHERE 1 = 0;\n", table,
                     columns, table_.name);
  };
  const std::string whole = wholeRow();
  std::string keys;
  for (const std::size_t column : inputs_->schema.key) keys += format("t.{}, ", columns_[column]);
  recreate(staging_, whole);
  recreate(fix_, whole);
  recreate(fixKeys_, keys + "1 AS " + rank_);
  return script;
}

std::string JobSql::finishRepair(const History& history, const JobRun& repair) const {
  const std::vector<PartitionValues> emptied = partitionsOf(history, repair.lastStep);
  std::string script;
  if (!emptied.empty())
    script += "-- The export has no rows left in these partitions, but the warehouse may have other ids' rows there.\n";
  for (const PartitionValues& partition : emptied) {
    script += dialect_->overwriteOne(table_, partition, format("SELECT {}", wholeRow(partition.size())),
                                     format("FROM {} t WHERE {}", staging_, isIn(partition))) +
              '\n';
  }
  if (!emptied.empty() && dialect_->keepsEmptyPartitions()) {
    script +=
        "\n-- Hive cannot drop on a condition. These queries print the statement for each partition that is now "
        "empty.\n";
    for (const PartitionValues& partition : emptied) {
      script += format("SELECT {} FROM {} t WHERE {} HAVING count(*) = 0;\n",
                       dialect_->text(dialect_->drop(table_, {partition})), table_.name, isIn(partition));
    }
  }
  return script + format("\nDROP TABLE {};\nDROP TABLE {};\nDROP TABLE {};\n", fix_, fixKeys_, staging_);
}

}  // namespace zl
