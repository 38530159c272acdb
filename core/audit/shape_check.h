#pragma once

#include "core/audit/finding.h"
#include "core/model/cuts.h"

namespace zl {

struct Notes {
  Findings list;
  /// How many rows each close-out ended.
  std::vector<std::pair<Day, std::size_t>> closedOut;
};

/// Finds what a table's rows prove by themselves. It borrows the dataset. Any thread may use it.
class ShapeCheck {
 public:
  /// `through` is the last day whose job has run.
  ShapeCheck(const Dataset& dataset, Day through);

  /// `rows` are one key's, sorted.
  void check(KeyIndex key, const Versions& rows, Findings& found) const;
  void note(KeyIndex key, const Versions& rows, bool withSplits, Notes& notes) const;

  const Cuts& cuts() const { return cuts_; }

 private:
  const Dataset* dataset_;
  Day through_;
  Cuts cuts_;
};

/// Removes what the rows prove to be surplus: exact duplicates, and an open row beside its closed twin.
void removeProvenSurplus(Versions& rows);

}  // namespace zl
