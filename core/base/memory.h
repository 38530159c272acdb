#pragma once

#include <cstddef>

#include "core/base/error.h"

// Work that would outgrow the machine is refused before the system ends it. ZIPPERLAB_MEMORY_MB sets a lower limit.
// Where the system does not say what is free, nothing is refused.
namespace zl {

struct OutOfMemory : UserError {
  using UserError::UserError;
};

/// Throws OutOfMemory, with the size that the work needs, unless this many more bytes are free.
void requireMemory(std::size_t more);
/// Throws OutOfMemory if hardly any is left. It looks only now and then, so any loop may call it.
void watchMemory();

}  // namespace zl
