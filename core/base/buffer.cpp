#include "core/base/buffer.h"

#include <new>

#ifdef ZIPPERLAB_JEMALLOC
// Large pages spare most page faults and misses in the address cache, which were a third of a build's time.
extern "C" {
const char* malloc_conf = "thp:always";  // NOLINT(readability-identifier-naming): jemalloc's name
}
#endif

namespace zl {

void* allocateBulk(std::size_t bytes) { return ::operator new(bytes); }

void releaseBulk(void* memory) noexcept { ::operator delete(memory); }

}  // namespace zl
