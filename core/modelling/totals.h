#pragma once

#include "core/modelling/facts.h"

namespace zl {

struct SummedFacts {
  std::string name;
  Facts facts;
  Columns sums;
  /// Its key is that of the members themselves, as in a forecast by category.
  bool isAtLevel = false;
};

/// A row for each member, with its latest values and each sum. A fact belongs to the member that its row of `table` has
/// in the members' key column. Those that belong to none make a last row, whose key is NULL.
/// Throws UserError and Cancelled.
ModelTable totalByMember(const SharedRelation& table, const SharedRelation& members,
                         const std::vector<SummedFacts>& facts, QStringList& notices, Progress& progress);

}  // namespace zl
