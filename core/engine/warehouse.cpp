#include "core/engine/warehouse.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

Warehouse::Warehouse(History& history, const Conventions& conventions, std::size_t keyCount)
    : history_(&history), conventions_(&conventions), openRows_(keyCount) {
  history.newestOfKey.assign(keyCount, noRow);
  recentPlacements_.fill(std::numeric_limits<PlacementId>::max());
}

PlacementId Warehouse::placementOf(const Version& row) {
  const Interval interval = row.interval;
  // Instants seldom repeat, and a stored row may be misfiled.
  if (conventions_->isInstant() || !conventions_->bookkeeping.empty()) {
    const Partition partition = conventions_->partitionOf(row);
    if (conventions_->isInstant() || partition != conventions_->partitionFor(interval))
      return addPlacement(interval, partition);
  }
  // A job writes few intervals, and these differ in their start or in being open.
  const auto slot = static_cast<std::size_t>(interval.start.day().number()) * 2 + (interval.isOpen() ? 1 : 0);
  PlacementId& recent = recentPlacements_[slot % recentPlacements_.size()];
  if (recent >= history_->placements.size() || history_->placements[recent].interval != interval)
    recent = findPlacement(interval);
  return recent;
}

PlacementId Warehouse::findPlacement(Interval interval) {
  const auto [placement, isNew] = placementIds_.try_emplace({interval.start.micros(), interval.end.micros()},
                                                            static_cast<PlacementId>(history_->placements.size()));
  if (isNew) addPlacement(interval, conventions_->partitionFor(interval));
  return placement->second;
}

PlacementId Warehouse::addPlacement(Interval interval, Partition partition) {
  const auto [place, isNew] = partitionIds_.try_emplace(partition, static_cast<PartitionId>(contents_.size()));
  if (isNew) {
    history_->partitions.push_back(partition);
    contents_.emplace_back();
  }
  history_->placements.push_back({interval, place->second});
  return static_cast<PlacementId>(history_->placements.size() - 1);
}

void Warehouse::stage(StepIndex step, KeyIndex key, const Record* record, Interval interval) {
  const auto row = static_cast<RowId>(history_->rows.size());
  if (row == noRow) throw UserError(say("The jobs write over %1 rows. Load a sample of the ids.", noRow));
  const PlacementId placement = placementOf({record, interval});
  history_->rows.push_back({record, placement, std::exchange(history_->newestOfKey[key], row), never,
                            (step - history_->jobs.back().firstStep) & 15});
  ++history_->steps[step].rows;

  const PartitionId partition = history_->placements[placement].partition;
  Contents& contents = contents_[partition];
  if (contents.staged++ == 0) receiving_.push_back(partition);
  contents.rows.push_back(row);
  if (interval.end == Day::open()) openRows_[key].push_back(row);
}

void Warehouse::leaveOut(RowId row) {
  const PartitionId partition = history_->partitionOf(row);
  if (contents_[partition].leftOut++ == 0) thinned_.push_back(partition);
  leftOut_.push_back(row);
}

std::vector<PartitionId> Warehouse::existing(Among among) const {
  if (among == Among::Open) return openPartitions_;
  std::vector<PartitionId> all;
  for (PartitionId partition = 0; partition < contents_.size(); ++partition) {
    if (contents_[partition].size > 0) all.push_back(partition);
  }
  return all;
}

std::size_t Warehouse::stageUnchanged(Among among, const PartitionTest& partitions) {
  std::size_t count = 0;
  for (const PartitionId partition : existing(among)) {
    Contents& contents = contents_[partition];
    if (contents.size == contents.leftOut || !partitions(history_->partitions[partition])) continue;
    contents.keepsRows = true;
    count += contents.size - contents.leftOut;
    if (contents.staged == 0) receiving_.push_back(partition);
  }
  return count;
}

void Warehouse::removeRows(PartitionId partition, StepIndex step, RowId before) {
  Buffer<RowId>& rows = contents_[partition].rows;
  const auto kept = std::ranges::lower_bound(rows, before);
  for (auto row = rows.begin(); row != kept; ++row) {
    if (history_->rows[*row].removed == never) history_->rows[*row].removed = step & never;
  }
  rows = Buffer<RowId>(kept, rows.end());
}

void Warehouse::overwrite(StepIndex step) {
  for (const RowId row : leftOut_) {
    Contents& contents = contents_[history_->partitionOf(row)];
    if (contents.keepsRows) history_->rows[row].removed = step & never;
  }
  std::vector<PartitionChange> changes;
  std::size_t written = 0;
  for (const PartitionId partition : receiving_) {
    Contents& contents = contents_[partition];
    if (!contents.keepsRows && contents.size > 0) removeRows(partition, step, firstStaged_);
    if (contents.size == 0 && history_->partitions[partition].isOpen()) openPartitions_.push_back(partition);
    const std::uint32_t size = contents.staged + (contents.keepsRows ? contents.size - contents.leftOut : 0);
    changes.push_back({partition, std::exchange(contents.size, size), size});
    written += size;
    contents.staged = 0;
    contents.keepsRows = false;
    contents.writtenAt = step;
  }
  for (const PartitionId partition : thinned_) contents_[partition].leftOut = 0;
  thinned_.clear();
  history_->steps[step].rows = written;
  record(step, std::move(changes));
  receiving_.clear();
  leftOut_.clear();
  firstStaged_ = static_cast<RowId>(history_->rows.size());
  lastOverwrite_ = step;
}

void Warehouse::dropUnwritten(StepIndex step, Among among, const PartitionTest& partitions) {
  std::vector<PartitionChange> changes = std::move(history_->steps[step].partitions);
  for (const PartitionId partition : existing(among)) {
    Contents& contents = contents_[partition];
    if (contents.writtenAt == lastOverwrite_ || !partitions(history_->partitions[partition])) continue;
    if (step != lastOverwrite_) history_->steps[step].rows += contents.size;
    changes.push_back({partition, std::exchange(contents.size, 0), 0});
    removeRows(partition, step, noRow);
  }
  std::erase_if(openPartitions_, [&](PartitionId partition) { return contents_[partition].size == 0; });
  record(step, std::move(changes));
}

void Warehouse::record(StepIndex step, std::vector<PartitionChange> changes) {
  std::ranges::sort(changes, {}, [&](const PartitionChange& change) { return history_->partitions[change.partition]; });
  history_->steps[step].partitions = std::move(changes);
}

}  // namespace zl
