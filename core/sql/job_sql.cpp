#include "core/sql/job_sql.h"

#include <fmt/format.h>

#include "core/io/column_names.h"

namespace zl {
namespace {

using fmt::format;
using Parts = std::vector<std::string>;

constexpr std::string_view intoStaging = "INSERT INTO user_link_tmp";

/// Joins parts, starting a new line before one grows long.
std::string wrapped(const Parts& parts, std::string_view separator) {
  constexpr std::size_t width = 68;
  std::string text;
  std::size_t lineStart = 0;
  for (const std::string& part : parts) {
    if (!text.empty()) {
      const bool fits = text.size() - lineStart + part.size() <= width;
      text.append(separator).append(fits ? " " : "\n       ");
      if (!fits) lineStart = text.size();
    }
    text += part;
  }
  return text;
}

/// The statements compare dates as text. A spreadsheet may have respelled them so that they no longer sort.
Conventions withSortableDates(Conventions conventions) {
  if (conventions.dateStyle.sortsAsText()) return conventions;
  conventions.dateStyle = DateStyle();
  for (Value& marker : conventions.markers) {
    if (const auto time = parseTime(marker.value_or(""))) marker = conventions.dateStyle.spell(time->day);
  }
  return conventions;
}

}  // namespace

JobSql::JobSql(const Inputs& inputs, const Dialect& dialect)
    : inputs_(&inputs),
      dialect_(&dialect),
      conventions_(withSortableDates(inputs.conventions)),
      table_{"user_link", dialect.name(conventions_.startColumn), dialect.name(conventions_.endColumn)} {
  for (const std::string& name : inputs.schema.names) columns_.push_back(dialect.name(name));
  firstKey_ = columns_[inputs.schema.key.front()];
  const auto unused = [&](std::string name) {
    while (findName(inputs.schema.names, name)) name.insert(0, "log_");
    return dialect.name(name);
  };
  log_ = {unused("pt_days"), unused("type"), unused("seq")};
  rank_ = unused("rn");
}

std::string JobSql::statement(const History& history, StepIndex step) const {
  const Job& job = history.jobAt(step);
  switch (history.steps[step].kind) {
    case StepKind::Open: return "-- No statement: this is the table as it was exported.";
    case StepKind::Load: return load(job);
    case StepKind::ClearStaging:
      return "-- The job builds its result in a staging table, then writes it all at once.\n" +
             dialect_->clear("user_link_tmp");
    case StepKind::StageClosed: return stageClosed(job);
    case StepKind::StageKept: return stageKept(job);
    case StepKind::StageCarried: return stageCarried(job);
    case StepKind::StageOpened: return stageOpened(job);
    case StepKind::StageReopened: return stageReopened(job);
    case StepKind::Overwrite:
      return "-- This replaces only the partitions that receive rows.\n" +
             dialect_->overwrite(table_, format("SELECT {}, {}, {}\nFROM user_link_tmp", wrapped(columns_, ","),
                                                table_.start, table_.end));
    case StepKind::Drop: return drop(history, step);
  }
  return {};
}

std::string JobSql::asOfQuery(Day day) const {
  return format("SELECT {}\nFROM user_link t\nWHERE t.{} <= {} AND {};", columnsOf("t"), table_.start, date(day),
                endsAfter(day));
}

std::string JobSql::load(const Job& job) const {
  return "-- Every row starts on the day of the dump, and is open.\n" +
         dialect_->overwrite(table_,
                             format("SELECT {},\n       {} AS {}, {} AS {}\nFROM user_dim", wrapped(columns_, ","),
                                    date(job.day), table_.start, date(Day::open()), table_.end));
}

std::string JobSql::stageClosed(const Job& job) const {
  const std::string select =
      format("{}\nSELECT {}, t.{}, {}\nFROM user_link t", intoStaging, columnsOf("t"), table_.start, endDate(job.day));
  if (job.kind == JobKind::CloseOut) {
    return format(
        "-- No row may cross the 1st, so every open row ends here, changed or not.\n{}\nWHERE {} AND t.{} < {};",
        select, isOpen(), table_.start, date(job.day));
  }
  return format(
      "-- A row ends when its id is deleted or a tracked column changes.\n{}{} JOIN last_change c ON {}\n"
      "WHERE {} AND (c.{} = 'delete'\n  OR NOT ({}));",
      lastChange(job), select, keysMatch(), isOpen(), log_.type, trackedMatch());
}

std::string JobSql::stageKept(const Job& job) const {
  Parts values;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const bool fixed = inputs_->schema.isKey(column) || inputs_->schema.isTracked(column);
    values.push_back(fixed ? "t." + columns_[column]
                           : format("CASE WHEN c.{0} IS NULL THEN t.{1} ELSE c.{1} END", firstKey_, columns_[column]));
  }
  return format(
      "-- Their partitions are about to be replaced, so these rows must be written again.\n{}{}\n"
      "SELECT {}, t.{}, t.{}\nFROM user_link t LEFT JOIN last_change c ON {}\n"
      "WHERE {} AND (c.{} IS NULL OR (c.{} <> 'delete'\n  AND {}));",
      lastChange(job), intoStaging, wrapped(values, ","), table_.start, table_.end, keysMatch(), isOpen(), firstKey_,
      log_.type, trackedMatch());
}

std::string JobSql::stageCarried(const Job& job) const {
  return format(
      "-- The same values start again on the 1st, unless the id has a change that day.\n{}\nSELECT {}, {}, {}\n"
      "FROM user_link t\nLEFT JOIN user_binlog c ON {} AND c.{} = {}\nWHERE {} AND t.{} < {} AND c.{} IS NULL;",
      intoStaging, columnsOf("t"), date(job.day), date(Day::open()), keysMatch(), log_.day, date(job.day), isOpen(),
      table_.start, date(job.day), firstKey_);
}

std::string JobSql::stageOpened(const Job& job) const {
  const std::string select = format("{}{}\nSELECT {}, {}, {}\nFROM last_change c", lastChange(job), intoStaging,
                                    columnsOf("c"), date(job.day), date(Day::open()));
  if (job.kind == JobKind::CloseOut) {
    return format("-- These ids were not carried, so their last change opens their row.\n{}\nWHERE c.{} <> 'delete';",
                  select, log_.type);
  }
  return format(
      "-- A change opens a version unless an open row has those values already.\n{} LEFT JOIN user_link t ON {} AND "
      "{}\n  AND {}\n"
      "WHERE c.{} <> 'delete' AND t.{} IS NULL;",
      select, keysMatch(), isOpen(), trackedMatch(), log_.type, firstKey_);
}

std::string JobSql::stageReopened(const Job& job) const {
  if (job.day <= inputs_->loadedOn) return "-- Nothing to reopen: the table is rebuilt from the dimension.";
  return format(
      "-- What was valid the day before is open again. DISTINCT merges a row with a stale twin.\n{}\n"
      "SELECT DISTINCT {}, t.{}, {}\nFROM user_link t\nWHERE t.{} < {} AND {};",
      intoStaging, columnsOf("t"), table_.start, date(Day::open()), table_.start, date(job.day),
      endsAfter(job.day - 1));
}

std::string JobSql::drop(const History& history, StepIndex step) const {
  std::vector<PartitionValues> partitions;
  for (const PartitionChange& change : history.steps[step].partitions) {
    const Partition partition = history.partitions[change.partition];
    partitions.push_back({conventions_.spell(partition.start), conventions_.spellEnd(partition.end)});
  }
  if (partitions.empty())
    return "-- Nothing to drop this time.\n-- When every row of an open partition closes, the overwrite does not touch "
           "it,\n-- and it has to be dropped here by name.";
  return "-- An overwrite replaces only the partitions that it writes,\n-- so these have to be dropped by name.\n" +
         dialect_->drop(table_, partitions);
}

std::string JobSql::lastChange(const Job& job) const {
  Parts keys;
  Parts known;
  for (const std::size_t column : inputs_->schema.key) {
    keys.push_back(columns_[column]);
    known.push_back(columns_[column] + " IS NOT NULL");
  }
  return format(
      "WITH last_change AS (\n  SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY {} ORDER BY {} DESC) AS {}\n"
      "    FROM user_binlog WHERE {} = {} AND {}) b WHERE {} = 1)\n",
      fmt::join(keys, ", "), log_.position, rank_, log_.day, date(job.day), fmt::join(known, " AND "), rank_);
}

std::string JobSql::columnsOf(std::string_view alias) const {
  Parts parts;
  for (const std::string& column : columns_) parts.push_back(format("{}.{}", alias, column));
  return wrapped(parts, ",");
}

std::string JobSql::keysMatch() const {
  Parts parts;
  for (const std::size_t column : inputs_->schema.key) parts.push_back(format("c.{0} = t.{0}", columns_[column]));
  return wrapped(parts, " AND");
}

std::string JobSql::trackedMatch() const {
  Parts parts;
  for (const std::size_t column : inputs_->schema.tracked)
    parts.push_back(format("c.{0} {1} t.{0}", columns_[column], dialect_->sameAs()));
  return parts.empty() ? "1 = 1" : wrapped(parts, " AND");
}

std::string JobSql::isOpen() const {
  return conventions_.markers.front() ? format("t.{} = {}", table_.end, date(Day::open()))
                                      : format("t.{} IS NULL", table_.end);
}

std::string JobSql::endsAfter(Day day) const {
  const std::string later =
      format("t.{} {} {}", table_.end, conventions_.endDate == EndDate::Inclusive ? ">=" : ">", date(day));
  return conventions_.markers.front() > conventions_.spell(day) ? later : format("({} OR {})", later, isOpen());
}

}  // namespace zl
