#pragma once

#include "core/modelling/relation.h"

namespace zl {

/// A row for each stretch of days on which `shared` lacks a member of `derived`, and for each column that they then
/// disagree on. Both have one row at a time. Throws UserError.
ModelTable findNonconformance(const SharedRelation& derived, const SharedRelation& shared);

}  // namespace zl
