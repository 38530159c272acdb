// The part of JobSql for tables of instants, in which a day can give one id several versions.
#include <fmt/format.h>

#include "core/sql/job_sql.h"

namespace zl {

using fmt::format;

std::string JobSql::withStretches(const Job& job, const std::string& lastOfEach) const {
  const std::string inOrder = format("OVER (PARTITION BY {} ORDER BY {})", keyList(), log_.time);
  std::vector<std::string> continues{format("{0} <> 'delete' AND LAG({0}) {1} <> 'delete'", log_.type, inOrder)};
  for (const std::size_t column : inputs_->schema.tracked)
    continues.push_back(format("{0} {1} LAG({0}) {2}", columns_[column], dialect_->sameAs(), inOrder));
  if (job.rules.has(MistakeKind::NoCompare)) continues = {"1 = 0"};
  return format(
      "WITH at_instant AS (\n  {0}),\n"
      "marked AS (\n  SELECT *, CASE WHEN {1} THEN 0 ELSE 1 END AS opens_version FROM at_instant),\n"
      "numbered AS (\n  SELECT *, SUM(opens_version) {2} AS version_of_day,\n"
      "    LEAD(opens_version, 1, 1) {2} AS ends_version,\n    LEAD({3}) {2} AS version_end FROM marked),\n"
      "day_version AS (\n  SELECT * FROM (SELECT *, MIN({4}) OVER (PARTITION BY {5}, version_of_day) AS "
      "version_start,\n"
      "    MIN({3}) OVER (PARTITION BY {5}, version_of_day) AS end_before FROM numbered) n WHERE ends_version = 1),\n"
      "first_version AS (SELECT * FROM day_version WHERE version_of_day = 1)\n",
      lastOfEach, fmt::join(continues, "\n    AND "), inOrder, log_.closingTime, log_.time, keyList());
}

std::string JobSql::stageClosedAtInstants(const Job& job) const {
  return comment("A row ends at the day's first change that deletes its id or changes a tracked column.") +
         format(
             "\n{}{}\nSELECT {}, t.{},\n       CASE WHEN {} THEN c.version_end ELSE c.end_before END\nFROM {} t JOIN "
             "first_version c ON {}\nWHERE {}\n  AND (c.version_end IS NOT NULL OR NOT ({}));",
             withChanges(job), intoStaging_, keptValues(stays(job)), start_, stays(job), table_.name, keysMatch(),
             isRead(job), stays(job));
}

std::string JobSql::stageOpenedAtInstants(const Job& job) const {
  return comment("Each of the day's versions is new, unless it is the first and an open row has its values already.") +
         format(
             "\n{}{}\nSELECT {}, c.version_start, COALESCE(c.version_end, {})\nFROM day_version c LEFT JOIN {} t ON {} "
             "AND {}\n  AND c.version_of_day = 1 AND {}\nWHERE c.{} <> 'delete' AND t.{} IS NULL;",
             withChanges(job), intoStaging_, columnsOf("c"), date(Day::open()), table_.name, keysMatch(), isRead(job),
             stays(job), log_.type, firstKey_);
}

}  // namespace zl
