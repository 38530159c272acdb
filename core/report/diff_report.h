#pragma once

#include "core/audit/diff.h"

namespace zl {

/// "6 rows removed and 8 added, in 9 partitions, for 3 ids."
QString diffSummary(const Diff& diff);
/// That, then the first partitions and rows. A row that only changed shows its cells.
QString diffText(const Dataset& dataset, const Diff& diff);

}  // namespace zl
