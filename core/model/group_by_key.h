#pragma once

#include <span>
#include <vector>

#include "core/base/progress.h"
#include "core/model/keyed_records.h"
#include "core/model/schema.h"

namespace zl {

/// Keys come out in output order (see sortKeys), and each key's records in the order given. With an empty schema,
/// keys are told apart by their codes alone, and are in no order.
KeyedRecords groupByKey(const std::vector<std::span<const KeyedEntry>>& parts, const Schema& schema,
                        Progress& progress);

}  // namespace zl
