#include "core/engine/job.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

void appendJobs(Schedule& schedule, const Dataset& dataset, Day from, std::size_t edition, std::size_t run) {
  if (from <= dataset.loadedOn) schedule.push_back({JobKind::Load, dataset.loadedOn, edition, run});
  for (Day day = std::max(from, dataset.loadedOn + 1); day <= dataset.editions[edition].until; ++day) {
    schedule.push_back({dataset.conventions.closesOutOn(day) ? JobKind::CloseOut : JobKind::Daily, day, edition, run});
  }
}

void checkSourceCoversTable(const Dataset& dataset, Day from) {
  if (const std::optional<QString> why = whyHistoryWouldBeLost(dataset, from)) throw UserError(*why);
  const Pairing& pairing = dataset.pairing;
  if (!pairing.tableOnly.empty()) {
    throw UserError(
        say("The source has no column %1, so a rerun would lose the table's values. Repair the table instead.",
            cited(dataset.schema.names[pairing.tableOnly.front()])));
  }
  if (!pairing.derived.empty()) {
    throw UserError(
        say("Column %1 is derived, so a rerun would put the source's own values in it. Repair the table instead.",
            cited(dataset.schema.names[pairing.derived.front()])));
  }
  for (const Bookkeeping& column : dataset.conventions.bookkeeping) {
    if (!column.followsFromRow())
      throw UserError(say("The jobs here do not write column %1. Repair the table instead, which keeps it true.",
                          cited(column.name)));
  }
  if (pairing.sourceIsSample)
    throw UserError(say(
        "The source lacks many of the table's ids, so a rerun would lose their history. Repair the table instead."));
  if (from > dataset.loadedOn) dataset.requireReadableDates();
}

/// Every job starts from the table as it stands, so none that has work may be left out before the rerun.
void checkNoJobIsSkipped(const Dataset& dataset, Day lastRun, Day from) {
  for (Day day = std::max(lastRun, dataset.loadedOn) + 1; day < from; ++day) {
    const bool hasChanges =
        std::ranges::any_of(dataset.files, [&](const auto& file) { return file->days.contains(day); });
    if (!hasChanges && !dataset.conventions.closesOutOn(day)) continue;
    throw UserError(
        say("The table stops at %1, so the job for %2 would never run. Rerun from %2 or earlier.", lastRun, day));
  }
}

}  // namespace

std::optional<QString> whyHistoryWouldBeLost(const Dataset& dataset, Day from) {
  const Day until = dataset.latest().until;
  if (dataset.tableDays.last > until) {
    return say(
        "The table has history for %1, which the log does not reach, so a rerun would discard it. Add those days' "
        "changes, or give --until %2 if there were none.",
        DayRange{until + 1, dataset.tableDays.last}, dataset.tableDays.last);
  }
  if (!dataset.strayDays.empty()) {
    return say(
        "The table has a row dated %1, long after all others. Correct that date, or give --until %1 if it is real.",
        dataset.strayDays.last);
  }
  const Day lastLost = dataset.loadedOn - (dataset.has(Role::Dimension) ? 1 : 0);
  if (from > dataset.loadedOn || dataset.tableDays.first > lastLost) return std::nullopt;
  return say(
      "The table has history for %1, which the source cannot replay, so a rerun from %2 would discard it. Rerun from "
      "%3 or later, or add the earlier changes.",
      DayRange{std::clamp(from, dataset.tableDays.first, lastLost), lastLost}, from, dataset.loadedOn + 1);
}

Schedule firstRun(const Dataset& dataset, std::size_t edition) {
  if (dataset.has(Role::Table)) return {{JobKind::Open, dataset.tableThrough(), edition}};
  Schedule schedule;
  appendJobs(schedule, dataset, dataset.loadedOn, edition, 0);
  return schedule;
}

void extendLastRun(Schedule& schedule, const Dataset& dataset) {
  const Job last = schedule.back();
  if (last.kind == JobKind::Open || last.repair || last.day < std::ranges::max(schedule, {}, &Job::day).day) return;
  appendJobs(schedule, dataset, last.day + 1, dataset.latestEdition(), last.run);
}

void appendRerun(Schedule& schedule, const Dataset& dataset, Day from) {
  if (!dataset.hasSource()) throw UserError(say("A rerun replays the log. Give it with --changes."));
  if (dataset.has(Role::Table)) checkSourceCoversTable(dataset, from);
  if (from > dataset.latest().until) {
    throw UserError(
        say("There is no job for %1: the last is for %2. Rerun from an earlier day.", from, dataset.latest().until));
  }
  checkNoJobIsSkipped(dataset, std::ranges::max(schedule, {}, &Job::day).day, from);
  const std::size_t run = schedule.back().run + 1;
  schedule.push_back({JobKind::Rewind, std::max(from, dataset.loadedOn), dataset.latestEdition(), run});
  appendJobs(schedule, dataset, from, dataset.latestEdition(), run);
}

}  // namespace zl
