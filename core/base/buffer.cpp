#include "core/base/buffer.h"

#include <new>

#ifdef ZIPPERLAB_JEMALLOC
// Large pages spare most page faults and misses in the address cache, which were a third of a build's time.
// With one arena, what any thread frees serves the next request of any size, and the peak is lower.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming): jemalloc's name
const char* malloc_conf = "thp:always,narenas:1,oversize_threshold:0";
}
#endif

namespace zl {

void* allocateBulk(std::size_t bytes) { return ::operator new(bytes); }

void releaseBulk(void* memory) noexcept { ::operator delete(memory); }

}  // namespace zl
