// The part of JobSql that examines a table where it is, in the warehouse.

#include <fmt/format.h>

#include "core/audit/finding.h"
#include "core/base/words.h"
#include "core/sql/job_sql.h"

namespace zl {

using fmt::format;

std::string JobSql::auditQueries() const {
  const std::string example = conventions_.dateStyle.spellDate(Day::from({2987, 11, 23}).value_or(Day()));
  const auto part = [&](const std::string& column, std::string_view digits) {
    // SQL counts letters, and the separators may be Chinese.
    return format("CAST(substr({}, {}, {}) AS INT)", column, toText(example).indexOf(toText(digits)) + 1,
                  digits.size());
  };
  const auto month = [&](const std::string& column) {
    return format("({} * 12 + {})", part(column, "2987"), part(column, "11"));
  };
  const auto isDate = [&](const std::string& column) {
    return format("COALESCE({} BETWEEN 1900 AND 2199 AND {} BETWEEN 1 AND 12 AND {} BETWEEN 1 AND 31, FALSE)",
                  part(column, "2987"), part(column, "11"), part(column, "23"));
  };
  const std::string open = format("COALESCE({}, FALSE)", isOpen(""));
  const std::string strayOpen = format("({} IS NULL OR {} = '' OR {} > 2199)", end_, end_, part(end_, "2987"));
  const char* notAfter = conventions_.endDate == EndDate::Exclusive ? "<=" : "<";
  const std::string keys = keyList();

  std::string script;
  const auto add = [&](FindingKind kind, const std::string& from, const std::string& tail) {
    script += format("\n-- {}\nSELECT '{}' AS finding, {}, {}\n{};\n", meaningOf(kind).toStdString(),
                     nameOf(kind).toStdString(), keys, from, tail);
  };
  const auto addRows = [&](FindingKind kind, const std::string& test) {
    add(kind, start_ + ", " + end_, format("FROM {} WHERE {}", table_.name, test));
  };

  std::vector<std::string> lacking;
  for (const std::size_t column : inputs_->schema.key)
    lacking.push_back(format("{0} IS NULL OR CAST({0} AS {1}) = ''", columns_[column], dialect_->typeName({})));
  addRows(FindingKind::MissingKey, format("{}", fmt::join(lacking, " OR ")));
  addRows(FindingKind::BadDate,
          format("NOT {}\n  OR NOT ({} OR COALESCE({}, FALSE) OR {})", isDate(start_), open, strayOpen, isDate(end_)));
  addRows(FindingKind::MixedOpenEnds, format("NOT {} AND {}", open, strayOpen));
  const std::string closed = format("NOT {} AND {}\n  AND {}", open, isDate(start_), isDate(end_));
  addRows(FindingKind::EmptyInterval, format("{} AND {} {} {}", closed, end_, notAfter, start_));
  add(FindingKind::DuplicateRow, start_ + ", " + end_,
      format("FROM {} GROUP BY {}, {}, {} HAVING count(*) > 1", table_.name, wrapped(columns_, ","), start_, end_));
  add(FindingKind::OpenTwice, "count(*) AS open_rows",
      format("FROM {} WHERE {} GROUP BY {} HAVING count(*) > 1", table_.name, open, keys));
  add(FindingKind::Overlap, start_ + ", " + end_,
      format("FROM (SELECT *, MAX(CASE WHEN {0} THEN '9999' ELSE CAST({1} AS {2}) END) OVER (PARTITION BY {3} ORDER BY "
             "{4}\n"
             "    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS {5}\n  FROM {6} WHERE {0} OR NOT {1} {7} {4}) "
             "r\nWHERE NOT {5} {7} CAST({4} AS {2})",
             open, end_, dialect_->typeName({}), keys, start_, rank_, table_.name, notAfter));
  if (conventions_.layout == Layout::Monthly) {
    const std::string from = conventions_.backdatedUntil.isDate()
                                 ? format("{} >= {} AND ", start_, date(conventions_.backdatedUntil.firstOfMonth()))
                                 : "";
    add(FindingKind::StaleOpen, start_ + ", " + end_,
        format("FROM {0} CROSS JOIN (SELECT MAX({1}) AS {2} FROM {0} WHERE {3}) m\nWHERE {4}{5} AND {1} < {2}",
               table_.name, month(start_), rank_, isDate(start_), from, open));
    const std::string endsOnFirst = conventions_.endDate == EndDate::Exclusive
                                        ? format(" + CASE WHEN {} = 1 THEN 1 ELSE 0 END", part(end_, "23"))
                                        : "";
    addRows(FindingKind::CrossesMonth,
            format("{}{}\n  AND {} > {}{}", from, closed, month(end_), month(start_), endsOnFirst));
  }
  for (const std::string& name : conventions_.partitionColumns) {
    if (const Bookkeeping* column = conventions_.findBookkeeping(name))
      addRows(FindingKind::WrongPartition,
              format("NOT ({} {} {})", dialect_->name(name), dialect_->sameAs(), derive(*column)));
  }
  return script;
}

std::string JobSql::extractQueries(int oneIn) const {
  const std::string sampled = dialect_->isSampled(firstKey_, oneIn);
  std::string script =
      '\n' + comment("Save each result to a file of its own. They have the same ids, each with its whole history.") +
      '\n';
  for (const std::string& table : {table_.name, binlog_})
    script += format("SELECT * FROM {} WHERE {};\n", table, sampled);
  return inputs_->has(Role::Dimension) ? script + format("SELECT * FROM {} WHERE {};\n", dimension_, sampled) : script;
}

}  // namespace zl
