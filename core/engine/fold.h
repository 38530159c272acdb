#pragma once

#include "core/model/dataset.h"

namespace zl {

/// The correct table, worked out key by key with no jobs and no history.
TableView builtTable(const Dataset& dataset);

}  // namespace zl
