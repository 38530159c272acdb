#pragma once

#include <cstdint>
#include <vector>

#include "core/base/progress.h"
#include "core/model/dataset.h"

namespace zl {

struct PartitionDifference {
  Partition partition;
  std::size_t removed = 0;
  std::size_t added = 0;
};

struct Diff {
  /// The rows or changes that only one side has, by key and then start.
  ListedRows rows;
  /// In order. For logs, each day that differs is the start of one.
  std::vector<PartitionDifference> partitions;
  std::size_t removed = 0;
  std::size_t added = 0;
  std::size_t keys = 0;
};

Diff diffTables(const TableView& before, const TableView& after, const Dataset& dataset, Progress& progress);

/// The changes that one edition of the log has and the other lacks. A day whose changes only swapped places differs
/// in its last change.
Diff diffLogs(const Edition& before, const Edition& after, Progress& progress);

}  // namespace zl
