#include "core/sql/job_sql.h"

#include <fmt/format.h>

#include "core/engine/job_reading.h"
#include "core/io/column_names.h"

namespace zl {
namespace {

using fmt::format;
using Parts = std::vector<std::string>;

/// The statements compare dates as text. A spreadsheet may have respelled them so that they no longer sort.
Conventions withSortableDates(Conventions conventions) {
  if (conventions.dateStyle.sortsAsText()) return conventions;
  conventions.dateStyle = DateStyle();
  conventions.endStyle.reset();
  for (Value& marker : conventions.markers) {
    if (const auto time = parseTime(marker.value_or(""))) marker = conventions.dateStyle.spell(time->day);
  }
  return conventions;
}

}  // namespace

std::string wrapped(const Parts& parts, std::string_view separator) {
  constexpr std::size_t width = 56;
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

JobSql::JobSql(const Inputs& inputs, const Dialect& dialect, const SqlNames& names)
    : inputs_(&inputs),
      dialect_(&dialect),
      conventions_(withSortableDates(inputs.conventions)),
      stored_(inputs.schema, conventions_, {Day(), Day()}, true),
      table_{dialect.tableName(names.table)},
      start_(dialect.name(conventions_.startColumn)),
      end_(dialect.name(conventions_.endColumn)),
      decidingChange_(conventions_.isInstant() ? "first_version" : "last_change"),
      staging_(dialect.tableName(names.table + names.stagingSuffix)),
      intoStaging_("INSERT INTO " + staging_),
      dimension_(dialect.tableName(names.dimension)),
      binlog_(dialect.tableName(names.log)),
      fix_(dialect.tableName(names.table + "_fix")),
      fixKeys_(dialect.tableName(names.table + "_fix_keys")) {
  for (const std::string& name : inputs.schema.names) columns_.push_back(dialect.name(name));
  for (const std::string& name : conventions_.partitionColumns) table_.partitionColumns.push_back(dialect.name(name));
  firstKey_ = columns_[inputs.schema.key.front()];
  const auto unused = [&](std::string name) {
    while (findName(inputs.schema.names, name)) name.insert(0, "log_");
    return name;
  };
  logColumns_ = {unused("pt_days"), unused("type"), unused("seq")};
  if (conventions_.isInstant()) logColumns_.push_back(unused("change_time"));
  if (conventions_.isInstant() && conventions_.endDate == EndDate::Inclusive)
    logColumns_.push_back(unused("closing_time"));
  if (!conventions_.isInstant() && !inputs.zone().isEmpty()) logColumns_.push_back(unused("utc_day"));
  log_ = {dialect.name(logColumns_[0]),        dialect.name(logColumns_[1]),     dialect.name(logColumns_[2]),
          dialect.name(unused("change_time")), dialect.name(logColumns_.back()), dialect.name(unused("utc_day"))};
  rank_ = dialect.name(unused("rn"));
}

std::string JobSql::statement(const History& history, StepIndex step) const {
  return statementOf(history.jobAt(step), history, step);
}

std::optional<std::string> JobSql::correctStatement(const History& history, StepIndex step) const {
  const JobRun& job = history.jobAt(step);
  if (job.rules.isCorrect()) return std::nullopt;
  const Job correct{job.kind, job.day, job.edition};
  std::string right = statementOf(correct, history, step);
  if (job.rules.keepsStalePartitions() && step == job.lastStep) {
    std::vector<std::uint32_t> unwritten = history.partitionSizes(step);
    for (const PartitionChange& change : history.steps[job.writeStep].partitions) unwritten[change.partition] = 0;
    std::set<Partition> stale;
    for (PartitionId id = 0; id < unwritten.size(); ++id) {
      const Partition partition = history.partitions[id];
      if (unwritten[id] > 0 && partition.end == Day::open() &&
          (job.kind == JobKind::Daily || partition.start < job.day))
        stale.insert(partition);
    }
    std::vector<PartitionValues> partitions;
    for (const Partition partition : stale) partitions.push_back(conventions_.valuesOf(partition));
    right = drop(partitions);
  }
  if (right != statement(history, step)) return right;
  if (step != job.firstStep) return std::nullopt;
  if (job.kind == JobKind::Skipped) return comment("The day's job should have run.");
  if (job.rules.has(MistakeKind::CloseoutSkipped))
    return comment("The close-out should run today, and not the daily job.");
  return job.rules.repeatsJob()
             ? std::optional(comment("This job has run before. Rewind first, then run it and every later job."))
             : std::nullopt;
}

std::string JobSql::statementOf(const Job& job, const History& history, StepIndex step) const {
  switch (history.steps[step].kind) {
    case StepKind::Open: return comment("No statement: this is the table as it was exported.");
    case StepKind::Skip: return comment("No statement: the job did not run.");
    case StepKind::Load: return load(job);
    case StepKind::ClearStaging:
      return comment("The job builds its result in a staging table, then writes it all at once.") + "\n" +
             dialect_->clear(staging_);
    case StepKind::StageClosed: return conventions_.isInstant() ? stageClosedAtInstants(job) : stageClosed(job);
    case StepKind::StageKept: return stageKept(job);
    case StepKind::StageCarried: return stageCarried(job);
    case StepKind::StageOpened: return conventions_.isInstant() ? stageOpenedAtInstants(job) : stageOpened(job);
    case StepKind::StageReopened: return stageReopened(job);
    case StepKind::StageRepaired: return stageRepaired(history, history.jobAt(step));
    case StepKind::Overwrite: return overwrite(job);
    case StepKind::Drop:
      return job.rules.keepsStalePartitions() ? comment("No statement: this job has no DROP PARTITION.")
                                              : drop(partitionsOf(history, step));
  }
  return {};
}

std::string JobSql::overwrite(const Job& job) const {
  const std::string select = job.kind == JobKind::Repair ? format("SELECT {}\nFROM {} t", wholeRow(), staging_)
                                                         : format("SELECT {}\nFROM {}", storedColumns(), staging_);
  if (table_.partitionColumns.empty())
    return comment("With no partitions, this replaces the whole table.") + "\n" + dialect_->overwrite(table_, select);
  if (job.rules.has(MistakeKind::StaticOverwrite))
    return comment("This replaces the whole table.") + "\n" + dialect_->overwriteAll(table_, select);
  return comment("This replaces only the partitions that receive rows.") + "\n" + dialect_->overwrite(table_, select);
}

std::string JobSql::storedColumns() const {
  Parts parts;
  for (const std::string& name : stored_.names()) {
    const Bookkeeping* column = conventions_.findBookkeeping(name);
    parts.push_back((column ? derive(*column) + " AS " : "") + dialect_->name(name));
  }
  return wrapped(parts, ",");
}

std::string JobSql::derive(const Bookkeeping& column) const {
  const auto dayOf = [&](const std::string& time) {
    if (!conventions_.dateStyle.hasSeparators()) {
      return format(fmt::runtime(column.dayStyle.hasSeparators()
                                     ? "substr({0}, 1, 4) || '-' || substr({0}, 5, 2) || '-' || substr({0}, 7, 2)"
                                     : "substr({0}, 1, 8)"),
                    time);
    }
    return format(
        fmt::runtime(column.dayStyle.hasSeparators() ? "substr({}, 1, 10)" : "replace(substr({}, 1, 10), '-', '')"),
        time);
  };
  const auto ifOpen = [&](const std::string& otherwise) {
    return format("CASE WHEN {} THEN {} ELSE {} END", isOpen(""), dialect_->literal(column.whenOpen), otherwise);
  };
  switch (column.kind) {
    case Bookkeeping::Kind::Current: return ifOpen(dialect_->literal(column.whenClosed));
    case Bookkeeping::Kind::EndDay: return ifOpen(dayOf(end_));
    case Bookkeeping::Kind::StartDay: return dayOf(start_);
    case Bookkeeping::Kind::StartCopy: return start_;
    default: return "NULL";
  }
}

std::string JobSql::load(const Job& job) const {
  std::string select = format("SELECT {},\n       {} AS {}, {} AS {}\nFROM {}", wrapped(columns_, ","), date(job.day),
                              start_, date(Day::open()), end_, dimension_);
  if (!stored_.isUsual()) select = format("SELECT {}\nFROM ({}) d", storedColumns(), select);
  return comment("Every row starts on the day of the dump, and is open.") + "\n" + dialect_->overwrite(table_, select);
}

std::string JobSql::stageClosed(const Job& job) const {
  const std::string select = format("{}\nSELECT {}, t.{}, {}\nFROM {} t", intoStaging_, columnsOf("t"), start_,
                                    endDate(closingDay(job, conventions_)), table_.name);
  if (job.kind == JobKind::CloseOut)
    return comment("No row may cross the 1st, so every open row ends here, changed or not.") +
           format("\n{}\nWHERE {};", select, isRead(job));
  return comment("A row ends when its id is deleted or a tracked column changes.") +
         format("\n{}{} JOIN last_change c ON {}\nWHERE {}\n  AND NOT ({});", withChanges(job), select, keysMatch(),
                isRead(job), stays(job));
}

std::string JobSql::keptValues(const std::string& takesChange) const {
  Parts values;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const bool fixed = inputs_->schema.isKey(column) || inputs_->schema.isTracked(column);
    values.push_back(fixed ? "t." + columns_[column]
                           : format("CASE WHEN {0} THEN c.{1} ELSE t.{1} END", takesChange, columns_[column]));
  }
  return wrapped(values, ",");
}

std::string JobSql::stageKept(const Job& job) const {
  const std::string why = comment("Their partitions are about to be replaced, so these rows must be written again.");
  if (job.kind == JobKind::CloseOut) {
    return format("{}\n{}\nSELECT {}, t.{}, t.{}\nFROM {} t\nWHERE NOT COALESCE({}, FALSE);", why, intoStaging_,
                  columnsOf("t"), start_, end_, table_.name, isRead(job));
  }
  // Rows that the job does not read share its partitions, unless those go by start.
  const bool byStart = conventions_.partitionBy == PartitionBy::StartAndEnd;
  const std::string sharing = conventions_.rewritesHistory() ? "" : (byStart ? isRead(job) : isOpen()) + " AND ";
  return format(
      "{}\n{}{}\nSELECT {}, t.{}, t.{}\nFROM {} t LEFT JOIN {} c ON {}{}\nWHERE {}(c.{} IS NULL\n  OR ({}{}));", why,
      withChanges(job), intoStaging_, keptValues(format("c.{} IS NOT NULL", firstKey_)), start_, end_, table_.name,
      decidingChange_, keysMatch(), byStart ? "" : " AND " + isRead(job), sharing, firstKey_, stays(job),
      conventions_.isInstant() ? " AND c.version_end IS NULL" : "");
}

std::string JobSql::stageCarried(const Job& job) const {
  const std::string select = comment("The same values start again on the 1st, unless the id has a change that day.") +
                             format("\n{}\nSELECT {}, {}, {}\nFROM {} t", intoStaging_, columnsOf("t"), date(job.day),
                                    date(Day::open()), table_.name);
  const std::string thatDay = format("c.{} = {}{}", log_.dayFor(job), date(job.day),
                                     job.rules.carriesInsertedKeys() ? format(" AND c.{} <> 'insert'", log_.type) : "");
  if (!job.rules.carriesWithNotIn()) {
    return format("{}\nLEFT JOIN {} c ON {} AND {}\nWHERE {} AND c.{} IS NULL;", select, logOf(job), keysMatch(),
                  thatDay, isRead(job), firstKey_);
  }
  const auto keyOf = [&](std::string_view alias) {
    Parts parts;
    for (const std::size_t column : inputs_->schema.key) parts.push_back(format("{}.{}", alias, columns_[column]));
    return format("{}", fmt::join(parts, " || '|' || "));
  };
  return format("{}\nWHERE {}\n  AND {} NOT IN (SELECT {} FROM {} c WHERE {});", select, isRead(job), keyOf("t"),
                keyOf("c"), logOf(job), thatDay);
}

std::string JobSql::stageOpened(const Job& job) const {
  const std::string select = format("{}{}\nSELECT {}, {}, {}\nFROM last_change c", withChanges(job), intoStaging_,
                                    columnsOf("c"), date(job.day), date(Day::open()));
  const std::string lives = job.rules.isTutorial() ? "" : format("\nWHERE c.{} <> 'delete'", log_.type);
  if (job.kind == JobKind::CloseOut)
    return comment("These ids were not carried, so their last change opens their row.") +
           format("\n{}{};", select, lives);
  if (job.rules.has(MistakeKind::NoCompare))
    return comment("Every change opens a version.") + format("\n{}{};", select, lives);
  return comment("A change opens a version unless an open row has those values already.") +
         format("\n{} LEFT JOIN {} t ON {} AND {}\n  AND {}{} AND t.{} IS NULL;", select, table_.name, keysMatch(),
                isRead(job), trackedMatch(), lives, firstKey_);
}

std::string JobSql::stageReopened(const Job& job) const {
  if (job.day <= inputs_->loadedOn) return comment("Nothing to reopen: the table is rebuilt from the dimension.");
  const std::string history =
      !conventions_.rewritesHistory()
          ? ""
          : format("\nUNION ALL\nSELECT {}, t.{}, t.{}\nFROM {} t\nWHERE t.{} < {} AND NOT {}", columnsOf("t"), start_,
                   end_, table_.name, start_, date(job.day), reaches(job.day));
  return comment("What was valid the day before is open again. DISTINCT merges a row with a stale twin.") +
         format("\n{}\nSELECT DISTINCT {}, t.{}, {}\nFROM {} t\nWHERE t.{} < {} AND {}{};", intoStaging_,
                columnsOf("t"), start_, date(Day::open()), table_.name, start_, date(job.day), reaches(job.day),
                history);
}

std::vector<PartitionValues> JobSql::partitionsOf(const History& history, StepIndex step) const {
  std::vector<PartitionValues> partitions;
  for (const PartitionChange& change : history.steps[step].partitions)
    partitions.push_back(conventions_.valuesOf(history.partitions[change.partition]));
  return partitions;
}

std::string JobSql::drop(const std::vector<PartitionValues>& partitions) const {
  if (table_.partitionColumns.empty()) return comment("No statement: the table has no partitions.");
  if (partitions.empty())
    return comment(
        "Nothing to drop this time. If every row of an open\npartition had closed, the overwrite would not touch "
        "it,\nand it would be dropped here by name.");
  return comment("An overwrite replaces only the partitions that it writes,\nso these have to be dropped by name.") +
         "\n" + dialect_->drop(table_, partitions);
}

std::string JobSql::logOf(const Job& job) const {
  if (!job.arrived) return binlog_;
  return format("(SELECT * FROM {} WHERE {} = {} ORDER BY {} LIMIT {})", binlog_, log_.day, date(job.day),
                log_.position, job.arrived->size());
}

std::string JobSql::keyList() const {
  Parts keys;
  for (const std::size_t column : inputs_->schema.key) keys.push_back(columns_[column]);
  return format("{}", fmt::join(keys, ", "));
}

std::string JobSql::withChanges(const Job& job) const {
  Parts wanted{format("{} = {}", log_.dayFor(job), date(job.day))};
  for (const std::size_t column : inputs_->schema.key) wanted.push_back(columns_[column] + " IS NOT NULL");
  const std::string keys = keyList() + (conventions_.isInstant() ? ", " + log_.time : "");
  if (job.rules.has(MistakeKind::DeleteIgnored)) wanted.push_back(log_.type + " <> 'delete'");
  std::string rank = format("ROW_NUMBER() OVER (PARTITION BY {} ORDER BY {} DESC)", keys, log_.position);
  std::string last = "1";
  if (job.rules.picksByModifyTime()) {
    last = columns_[inputs_->schema.modifyTime.value_or(0)];
    const std::string time =
        job.rules.isTutorial() ? format("CASE WHEN {} <> 'delete' THEN {} END", log_.type, last) : last;
    rank = format("MAX({}) OVER (PARTITION BY {})", time, keys);
  }
  const std::string lastOfEach = format("SELECT * FROM (SELECT *, {} AS {}\n    FROM {} b WHERE {}) r WHERE {} = {}",
                                        rank, rank_, logOf(job), fmt::join(wanted, " AND "), rank_, last);
  return conventions_.isInstant() ? withStretches(job, lastOfEach)
                                  : format("WITH last_change AS (\n  {})\n", lastOfEach);
}

std::string JobSql::isRead(const Job& job) const {
  std::string test = isOpen();
  if (job.kind == JobKind::CloseOut) test += format(" AND t.{} < {}", start_, date(job.day));
  if (job.rules.has(MistakeKind::MonthScoped)) test += format(" AND t.{} >= {}", start_, date(earliestStartRead(job)));
  return test;
}

/// Whether an open row outlives its id's last change.
std::string JobSql::stays(const Job& job) const {
  return job.rules.has(MistakeKind::NoCompare) ? "1 = 0" : format("c.{} <> 'delete' AND {}", log_.type, trackedMatch());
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

std::string JobSql::isOpen(std::string_view alias) const {
  return format("{}{} {}", alias, end_, conventions_.markers.front() ? "= " + date(Day::open()) : "IS NULL");
}

/// Whether a row was still open when `day` began.
std::string JobSql::reaches(Day day) const {
  const std::string later = format("t.{} >= {}", end_, endDate(day));
  return conventions_.markers.front() > conventions_.spell(day) ? later : format("({} OR {})", later, isOpen());
}

}  // namespace zl
