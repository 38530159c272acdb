#pragma once

#include "core/modelling/relation.h"

namespace zl {

/// A lookup, keyed by the column that it is joined on.
using Lookups = std::vector<SharedRelation>;

/// Where a join's column is: in the table, or in an earlier lookup.
struct JoinSource {
  std::optional<std::size_t> lookup;
  std::size_t column = 0;
};

struct Flattened {
  ModelTable table;
  std::vector<JoinSource> sources;
  /// For each lookup, the names that its columns have in the result. Its key has none.
  std::vector<Names> names;
};

/// Each row of `table`, with the columns of the lookups, cut wherever one of those changes. A `bridge` lets a lookup
/// have several rows at once. Throws UserError and Cancelled.
Flattened flatten(const SharedRelation& table, const Lookups& lookups, bool bridge, QStringList& notices,
                  Progress& progress);

}  // namespace zl
