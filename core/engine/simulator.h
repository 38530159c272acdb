#pragma once

#include "core/base/progress.h"
#include "core/engine/history.h"

namespace zl {

/// Runs the jobs over partitions, statement by statement, as Hive would.
History simulate(const Dataset& dataset, const Schedule& schedule, Progress& progress);

}  // namespace zl
