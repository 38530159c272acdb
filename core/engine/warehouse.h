#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <functional>
#include <map>

#include "core/engine/history.h"

namespace zl {

/// A partitioned table and its staging table, behaving as Hive's do and recording a History. It knows nothing of
/// zipper jobs.
class Warehouse {
 public:
  using OpenRows = absl::InlinedVector<RowId, 2>;
  using PartitionTest = std::function<bool(Partition)>;

  /// Most jobs touch only open partitions, which are few among all.
  enum class Among : std::uint8_t { Open, All };

  Warehouse(History& history, const Conventions& conventions, std::size_t keyCount);

  /// The rows of the table that end with the open end. Ask before staging any row of that key.
  OpenRows openRows(KeyIndex key) {
    OpenRows open;
    for (const RowId row : openRows_[key]) {
      if (history_->rows[row].removed == never) open.push_back(row);
    }
    if (open.size() != openRows_[key].size()) openRows_[key] = open;
    return open;
  }
  // Reaching a key's open values is a chain of cache misses. Each of these fetches one link, given the one before.
  void prefetchKey(KeyIndex key) const {
    prefetch(&openRows_[key]);
    prefetch(&history_->newestOfKey[key]);
  }
  void prefetchRows(KeyIndex key) const {
    for (const RowId row : openRows_[key]) prefetch(&history_->rows[row] + 1);
    for (const RowId row : openRows_[key]) prefetch(&history_->rows[row]);
  }
  void prefetchValues(KeyIndex key) const {
    if (!openRows_[key].empty()) prefetchRecord(history_->rows[openRows_[key].back()].record);
  }

  void stage(StepIndex step, KeyIndex key, const Record* record, Interval interval);
  /// Stages, as they are, all rows of these partitions but those left out. Returns how many; call it last.
  std::size_t stageUnchanged(Among among, const PartitionTest& partitions);
  void leaveOut(RowId row);

  /// Replaces the partitions that receive rows, and no others.
  void overwrite(StepIndex step);
  /// Drops those of these partitions that the latest overwrite did not write.
  void dropUnwritten(StepIndex step, Among among, const PartitionTest& partitions);

 private:
  struct Contents {
    /// Includes rows since removed.
    Buffer<RowId> rows;
    std::uint32_t size = 0;
    std::uint32_t staged = 0;
    std::uint32_t leftOut = 0;
    bool keepsRows = false;
    StepIndex writtenAt = never;
  };

  PlacementId placementOf(const Version& row);
  std::vector<PartitionId> existing(Among among) const;
  PlacementId findPlacement(Interval interval);
  PlacementId addPlacement(Interval interval, Partition partition);
  void removeRows(PartitionId partition, StepIndex step, RowId before);
  void record(StepIndex step, std::vector<PartitionChange> changes);

  History* history_;
  const Conventions* conventions_;
  std::vector<OpenRows> openRows_;
  std::vector<Contents> contents_;
  absl::flat_hash_map<std::pair<std::int64_t, std::int64_t>, PlacementId> placementIds_;
  std::array<PlacementId, 2048> recentPlacements_{};
  std::map<Partition, PartitionId> partitionIds_;

  std::vector<PartitionId> openPartitions_;
  std::vector<PartitionId> receiving_;
  std::vector<PartitionId> thinned_;
  Buffer<RowId> leftOut_;
  RowId firstStaged_ = 0;
  StepIndex lastOverwrite_ = never;
};

}  // namespace zl
