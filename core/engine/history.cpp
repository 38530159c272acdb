#include "core/engine/history.h"

#include <algorithm>

namespace zl {
namespace {

void sortRows(const History& history, std::vector<RowId>& found) {
  std::ranges::reverse(found);
  std::ranges::sort(found, [&](RowId a, RowId b) { return history.version(a) < history.version(b); });
}

bool holdsStagedRows(const History& history, StepIndex cursor) {
  const JobRun& job = history.jobAt(cursor);
  return cursor > job.firstStep && cursor <= job.writeStep;
}

}  // namespace

const JobRun* History::findJob(Day day) const {
  const auto found = std::find_if(jobs.rbegin(), jobs.rend(), [&](const JobRun& job) {
    return job.day == day && job.kind != JobKind::Rewind && job.kind != JobKind::Repair;
  });
  return found == jobs.rend() ? nullptr : &*found;
}

const JobRun& History::writerOf(RowId row) const {
  return *std::prev(std::ranges::upper_bound(jobs, row, {}, &JobRun::firstRow));
}

void History::tableRows(KeyIndex key, StepIndex cursor, std::vector<RowId>& found) const {
  found.clear();
  forEachRow(key, [&](RowId row) {
    if (isInTable(row, cursor)) found.push_back(row);
  });
  sortRows(*this, found);
}

// A row that is staged as it is was never copied. It is one that survives the overwrite of its partition.
void History::stagedRows(KeyIndex key, StepIndex cursor, std::vector<RowId>& found) const {
  found.clear();
  if (!holdsStagedRows(*this, cursor)) return;
  const JobRun& job = jobAt(cursor);
  const bool hasKeptRows = std::any_of(&steps[job.firstStep], &steps[cursor] + 1, [](const Step& step) {
    return step.kind == StepKind::StageKept || step.kind == StepKind::StageReopened ||
           step.kind == StepKind::StageRepaired;
  });
  const auto isOverwritten = [&](PartitionId partition) {
    return std::ranges::binary_search(steps[job.writeStep].partitions, partitions[partition], {},
                                      [&](const PartitionChange& change) { return partitions[change.partition]; });
  };
  forEachRow(key, [&](RowId row) {
    const bool isNew = row >= job.firstRow;
    if (isNew ? stagedAt(row) <= cursor
              : hasKeptRows && rows[row].removed > job.writeStep && isOverwritten(partitionOf(row))) {
      found.push_back(row);
    }
  });
  sortRows(*this, found);
}

std::size_t History::stagedCount(StepIndex cursor) const {
  if (!holdsStagedRows(*this, cursor)) return 0;
  const JobRun& job = jobAt(cursor);
  std::size_t count = 0;
  for (StepIndex step = job.firstStep + 1; step <= cursor && step < job.writeStep; ++step) count += steps[step].rows;
  return count;
}

TableView History::tableAt(StepIndex cursor) const {
  return [this, cursor](KeyIndex key, Versions& versions) {
    versions.clear();

    forEachRow(key, [&](RowId row) {
      // Rows of one job are in key order, so the next keys' rows follow these.
      prefetch(&rows[row] + std::min<std::size_t>(6, rows.size() - 1 - row));
      if (!isInTable(row, cursor)) return;
      prefetchRecord(rows[row].record);
      versions.push_back(version(row));
    });
    std::ranges::reverse(versions);
    std::sort(versions.begin(), versions.end());
  };
}

std::vector<std::uint32_t> History::partitionSizes(StepIndex cursor) const {
  std::vector<std::uint32_t> sizes(partitions.size());
  for (StepIndex step = 0; step <= cursor; ++step) {
    for (const PartitionChange& change : steps[step].partitions) sizes[change.partition] = change.rowsAfter;
  }
  return sizes;
}

}  // namespace zl
