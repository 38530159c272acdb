#pragma once

#include <vector>

#include "core/project/input_options.h"

namespace zl {

/// What was opened lately, newest first, with its options. It is kept in the user's settings.
std::vector<InputOptions> recentInputs();
void rememberInputs(const InputOptions& options);
/// Its files, and their folder.
QString titleOf(const InputOptions& options);

}  // namespace zl
