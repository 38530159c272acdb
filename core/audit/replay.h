#pragma once

#include "core/audit/audit.h"
#include "core/engine/history.h"

namespace zl {

/// How close the table that some jobs leave comes to the one audited.
struct Likeness {
  /// Rows that only one of the two has.
  std::size_t differingRows = 0;
  /// Findings whose key has the same rows in both.
  std::size_t explainedFindings = 0;
};

/// Replays jobs from the source's starting state and compares the outcome with the stored table.
/// Any thread may use it. It borrows the dataset's records.
class Replayer {
 public:
  /// On every key.
  Replayer(const Dataset& dataset, const Audit& audit);
  /// On at most `limit` faulty and as many sound keys, spread evenly.
  Replayer(const Dataset& dataset, const Audit& audit, std::size_t limit);

  std::size_t keyCount() const { return dataset_->keyCount(); }
  std::size_t findingCount() const { return findingCount_; }
  /// Roughly how many rows one replay handles.
  std::size_t cost() const;

  /// `jobs` are those after the load.
  Likeness replay(const Schedule& jobs, const Progress& progress) const;

 private:
  std::unique_ptr<const Dataset> sample_;
  const Dataset* dataset_;
  std::vector<std::uint32_t> findingsOfKey_;
  std::size_t findingCount_ = 0;
};

/// Whether the dimension is where the table's history begins. If not, a replay starts from the table, rewound.
bool startsFromDimension(const Dataset& dataset);

}  // namespace zl
