#pragma once

#include "core/modelling/relation.h"

namespace zl {

// Everything here throws UserError and Cancelled.

/// The dimension that some columns of `table` make, keyed by the first of them. A member is there on the days that any
/// row names it. Throws if two rows disagree about one on some day. Rows with no such key are left out.
SharedRelation coarsen(const Relation& table, const Columns& columns, Progress& progress);

/// All of it, in the conventions of `dates`.
ModelTable tableOf(const SharedRelation& relation, const std::string& name, const ResultDates& dates);

/// Columns to move into a table of their own, of which the first stays behind too, as its key.
struct Part {
  std::string name;
  Names columns;
};

/// `main`, and then each part. Flattening them gives the table's rows back.
std::vector<ModelTable> split(const SharedRelation& table, const std::vector<Part>& parts, Progress& progress);

}  // namespace zl
