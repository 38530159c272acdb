#include "core/base/buffer.h"

#include <new>

#ifdef ZIPPERLAB_JEMALLOC
// With one arena, what any thread frees serves the next request of any size, and the peak is lower.
// Large pages are left to the system: a virtual machine gives its free ones back, and is slow to fetch them again.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming): jemalloc's name
const char* malloc_conf = "narenas:1,oversize_threshold:0";
}
#endif

namespace zl {

void* allocateBulk(std::size_t bytes) { return ::operator new(bytes); }

void releaseBulk(void* memory) noexcept { ::operator delete(memory); }

}  // namespace zl
