#pragma once

#include <cstdio>

#include "core/engine/history.h"

namespace zl {

inline constexpr const char* traceHelp = "Print each step and its partition changes (to standard error without -o)";

/// Prints each job and step, with the partitions written and dropped.
void printTrace(const Dataset& dataset, const History& history, std::FILE* out);

}  // namespace zl
