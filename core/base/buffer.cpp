#include "core/base/buffer.h"

#include <new>

namespace zl {

void* allocateBulk(std::size_t bytes) { return ::operator new(bytes); }

void releaseBulk(void* memory) noexcept { ::operator delete(memory); }

}  // namespace zl
