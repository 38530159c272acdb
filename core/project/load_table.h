#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"
#include "core/project/input_options.h"

namespace zl {

/// Reads `options.table` and infers whichever conventions were not given. With `around`, it keeps little more than
/// the rows valid on that day, or the open rows for Day::open().
Inputs loadTable(const InputOptions& options, std::optional<Day> around, Progress& progress);

}  // namespace zl
