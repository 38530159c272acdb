#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"

namespace zl {

/// A figure for each day, from the first of Statistics::days.
using DaySeries = std::vector<std::int64_t>;

/// What one way of keeping the history has stored by the end of each day, partitioned by its dates.
struct Storage {
  DaySeries rows;
  /// As CSV.
  DaySeries bytes;
  DaySeries partitions;
  /// By a query as of that day, once all days have run.
  DaySeries partitionsRead;
};

struct Tally {
  std::int64_t count = 0;
  /// The first key that was counted.
  KeyIndex example = 0;
};

struct Statistics {
  static constexpr std::size_t mostVersionsTold = 12;

  DayRange days;
  Storage copies, continuous, monthly;
  /// A query reads only these if the table is partitioned by start and end.
  DaySeries rowsValid;
  /// What it reads of a continuous table that is partitioned by end alone.
  DaySeries rowsEndingLater;
  /// Inserts, updates and deletes: those of the log, or else those that the table implies.
  std::array<DaySeries, 3> changes;
  /// By number of versions, from 1. The last has all that have more.
  std::array<Tally, mostVersionsTold> versionsPerKey;
  /// By column: the versions that differ in it from the one before.
  std::vector<Tally> versionsByColumn;
};

/// Of the existing table if there is one, and otherwise of the correct table. Throws Cancelled.
Statistics measure(const Dataset& dataset, Progress& progress);

}  // namespace zl
