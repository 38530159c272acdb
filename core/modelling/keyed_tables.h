#pragma once

#include "core/modelling/surrogate_keys.h"

namespace zl {

/// The special members, then each source's rows, after `sk`, `durable_key` and, if the sources have names, `source`.
/// Throws UserError.
ModelTable keyedTable(const std::shared_ptr<const KeyedDimension>& dimension);

/// The facts in their order, each with its `sk`. One whose key is the name of a special member gets that, and one with
/// no key gets `noKey`. Throws UserError and Cancelled.
ModelTable keyedFacts(const KeyedDimension& dimension, const Facts& facts, std::int64_t noKey, QStringList& notices,
                      Progress& progress);

}  // namespace zl
