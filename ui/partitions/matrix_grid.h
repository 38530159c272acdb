#pragma once

#include <set>
#include <vector>

#include "core/project/filter.h"

namespace zl {

/// One row or column of the matrix: a day, or a folded month or year of them.
struct Band {
  DayRange days;
  /// The month that it belongs to, which unfolding opens. An end on a 1st belongs to the month that it ends.
  Day month;

  bool isFolded() const { return days.first != days.last; }
};

struct MatrixCell {
  std::size_t rows = 0;
  std::size_t partitions = 0;
  /// What the current step did here.
  bool written = false;
  std::size_t droppedRows = 0;
};

/// The partitions at one step, by start and end. It has a band for each day that some partition starts or ends on,
/// and its last column is the open end.
class MatrixGrid {
 public:
  MatrixGrid() = default;
  /// Months other than `unfolded` take one band each.
  MatrixGrid(const History& history, StepIndex cursor, const std::vector<std::uint32_t>& sizes,
             const std::set<Day>& unfolded);

  const std::vector<Band>& starts() const { return starts_; }
  const std::vector<Band>& ends() const { return ends_; }
  const MatrixCell& at(std::size_t row, std::size_t column) const { return cells_[row * ends_.size() + column]; }
  PartitionBlock blockAt(std::size_t row, std::size_t column) const { return {starts_[row].days, ends_[column].days}; }
  std::size_t rowOf(Day start) const;
  std::size_t columnOf(Day end) const;
  /// From 0 for the emptiest cell to 1 for the fullest, by ratio.
  double heatOf(const MatrixCell& cell) const;

 private:
  MatrixCell& cellOf(Partition partition) {
    return cells_[rowOf(partition.start) * ends_.size() + columnOf(partition.end)];
  }

  std::vector<Band> starts_;
  std::vector<Band> ends_;
  std::vector<MatrixCell> cells_;
  std::size_t fewestRows_ = std::numeric_limits<std::size_t>::max();
  std::size_t mostRows_ = 1;
};

}  // namespace zl
