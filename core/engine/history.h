#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/engine/job.h"

namespace zl {

using RowId = std::uint32_t;
using PartitionId = std::uint32_t;
using PlacementId = std::uint32_t;
/// A step's number among all steps. As a cursor it means "just after this step".
using StepIndex = std::uint32_t;
using JobIndex = std::uint32_t;

inline constexpr RowId noRow = std::numeric_limits<RowId>::max();
inline constexpr int stepBits = 28;
inline constexpr StepIndex never = (1U << stepBits) - 1;

enum class StepKind : std::uint8_t {
  Open,
  Load,
  ClearStaging,
  StageClosed,
  StageKept,
  StageCarried,
  StageOpened,
  StageReopened,
  StageRepaired,
  Skip,
  Overwrite,
  Drop,
};

struct PartitionChange {
  PartitionId partition;
  std::uint32_t rowsBefore;
  std::uint32_t rowsAfter;
};

/// One SQL statement.
struct Step {
  StepKind kind = StepKind::Load;
  JobIndex job = 0;
  /// How many rows it staged, wrote, dropped or cleared.
  std::size_t rows = 0;
  /// What it wrote or dropped, in order of start and end.
  std::vector<PartitionChange> partitions;
};

struct JobRun : Job {
  StepIndex firstStep = 0;
  /// The step at which its rows reach the table.
  StepIndex writeStep = 0;
  StepIndex lastStep = 0;
  /// It wrote the rows from here to the next job's first.
  RowId firstRow = 0;
  /// The last day that the table has reached once it is done.
  Day through;
};

/// Rows share their dates and partition through one of these.
struct Placement {
  Interval interval;
  PartitionId partition;
};

#pragma pack(push, 4)
/// A row that some job wrote. Writing it again unchanged makes no new one.
struct HistoryRow {
  const Record* record;
  PlacementId placement;
  RowId earlierOfKey;
  StepIndex removed : stepBits;
  /// Which of its job's steps staged it.
  StepIndex stagedInJob : 32 - stepBits;
};
#pragma pack(pop)

/// Every row that any step wrote, with when it came and went. A cursor only chooses what to see, so moving it
/// changes nothing, forwards or back. It never changes once made, and borrows its dataset's records.
struct History {
  std::vector<JobRun> jobs;
  std::vector<Step> steps;
  std::vector<Partition> partitions;
  Buffer<Placement> placements;
  Buffer<HistoryRow> rows;
  Buffer<RowId> newestOfKey;

  StepIndex lastStep() const { return static_cast<StepIndex>(steps.size() - 1); }
  const JobRun& jobAt(StepIndex step) const { return jobs[steps[step].job]; }
  /// The end of the last job that had finished by `cursor`.
  StepIndex settledStep(StepIndex cursor) const {
    return cursor == jobAt(cursor).lastStep ? cursor : jobAt(cursor).firstStep - 1;
  }
  /// The latest job for that day, a rewind or a repair aside.
  const JobRun* findJob(Day day) const;

  Version version(RowId row) const { return {rows[row].record, placements[rows[row].placement].interval}; }
  PartitionId partitionOf(RowId row) const { return placements[rows[row].placement].partition; }
  const JobRun& writerOf(RowId row) const;
  StepIndex stagedAt(RowId row) const { return writerOf(row).firstStep + rows[row].stagedInJob; }
  StepIndex writtenAt(RowId row) const { return writerOf(row).writeStep; }
  /// The rows before this one had reached the table by `cursor`.
  RowId firstUnwritten(StepIndex cursor) const {
    const JobIndex next = steps[cursor].job + (cursor < jobAt(cursor).writeStep ? 0 : 1);
    return next < jobs.size() ? jobs[next].firstRow : noRow;
  }
  bool isInTable(RowId row, StepIndex cursor) const {
    return cursor < rows[row].removed && row < firstUnwritten(cursor);
  }

  /// Visits every row that the key ever had, newest first.
  template <class Visit>
  void forEachRow(KeyIndex key, Visit visit) const {
    for (RowId row = newestOfKey[key]; row != noRow; row = rows[row].earlierOfKey) visit(row);
  }

  /// Both replace `found` with one key's rows, sorted.
  void tableRows(KeyIndex key, StepIndex cursor, std::vector<RowId>& found) const;
  void stagedRows(KeyIndex key, StepIndex cursor, std::vector<RowId>& found) const;
  std::size_t stagedCount(StepIndex cursor) const;

  TableView tableAt(StepIndex cursor) const;
  /// Row counts by PartitionId. A partition with none does not exist.
  std::vector<std::uint32_t> partitionSizes(StepIndex cursor) const;
};

}  // namespace zl
