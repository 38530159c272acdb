#pragma once

#include <vector>

#include "core/audit/finding.h"

namespace zl {

enum class Grouping : std::uint8_t { ByKind, ByPartition, ByDay };

struct FindingGroup {
  Grouping grouping;
  /// Any one of its findings. The others share its kind, partition or day.
  Finding example;
  std::size_t count = 0;
  /// The kind that most of them have.
  FindingKind commonest;
  /// The example's.
  Partition partition;

  bool contains(const Finding& finding, const Conventions& conventions) const;
  QString title(const Conventions& conventions) const;
};

/// In order of kind, partition or day.
std::vector<FindingGroup> groupFindings(std::span<const Finding> findings, Grouping grouping,
                                        const Conventions& conventions);

}  // namespace zl
