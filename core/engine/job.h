#pragma once

#include <cstdint>
#include <vector>

#include "core/engine/mistake.h"
#include "core/model/dataset.h"

namespace zl {

enum class JobKind : std::uint8_t {
  /// Takes an existing table as it stands.
  Open,
  Load,
  Daily,
  CloseOut,
  /// Puts the table back to before `day`.
  Rewind,
  /// Stands where a job should have run.
  Skipped,
  Repair,
};

/// Some of a day's changes, sorted by address.
using ArrivedChanges = std::vector<const Record*>;

struct Job {
  JobKind kind = JobKind::Daily;
  Day day;
  /// The edition of the log that it reads.
  std::size_t edition = 0;
  /// 0 for the first run; n for the nth rerun, repair or replay.
  std::size_t run = 0;
  /// It only shows how an existing table may have come about.
  bool isReplay = false;
  JobRules rules;
  /// All that the job sees of its day, if it ran too early.
  std::shared_ptr<const ArrivedChanges> arrived;
  /// The rows that a repair removes and adds.
  std::shared_ptr<const ListedRows> repair;
};

/// Jobs in the order they run. The first is a Load or an Open.
using Schedule = std::vector<Job>;

/// Opens the existing table if there is one. Otherwise it is the load and a job for every day.
Schedule firstRun(const Dataset& dataset, std::size_t edition);

/// If the schedule ends with the latest daily job, adds those of the days that the log has gained since.
void extendLastRun(Schedule& schedule, const Dataset& dataset);

/// Why the source cannot replay all of an existing table's history from `from` on, if it cannot.
std::optional<QString> whyHistoryWouldBeLost(const Dataset& dataset, Day from);

/// Adds the rewind and every job from `from` on, with the latest log. Throws UserError if that would discard history
/// that the source cannot replay.
void appendRerun(Schedule& schedule, const Dataset& dataset, Day from);

}  // namespace zl
