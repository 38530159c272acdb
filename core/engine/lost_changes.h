#pragma once

#include "core/model/dataset.h"

namespace zl {

/// A change whose before image is not the row that the source had then. Some change before it was lost.
struct Contradiction {
  const Record* before;
  /// Null if the source had no such row.
  const Record* earlier;
};

/// The first that the latest log has for this key, through this day.
std::optional<Contradiction> findContradiction(const Dataset& dataset, KeyIndex key, Day through);
/// A notice on all of them, if there are any.
std::optional<QString> describeContradictions(const Dataset& dataset);

/// A change's before image, where the log gave one that the change before it does not.
const Record* beforeImageOf(const Dataset& dataset, KeyIndex key, const Record& change);

}  // namespace zl
