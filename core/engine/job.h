#pragma once

#include <cstdint>
#include <vector>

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
};

struct Job {
  JobKind kind = JobKind::Daily;
  Day day;
  /// The edition of the log that it reads.
  std::size_t edition = 0;
  /// 0 for the first run; n for the nth rerun.
  std::size_t run = 0;
};

/// Jobs in the order they run. The first is a Load or an Open.
using Schedule = std::vector<Job>;

/// Opens the existing table if there is one. Otherwise it is the load and a job for every day.
Schedule firstRun(const Dataset& dataset, std::size_t edition);

/// Adds the rewind and every job from `from` on, with the latest log. Throws UserError if that would discard history
/// that the source cannot replay.
void appendRerun(Schedule& schedule, const Dataset& dataset, Day from);

}  // namespace zl
