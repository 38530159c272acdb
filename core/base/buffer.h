#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace zl {

void* allocateBulk(std::size_t bytes);
void releaseBulk(void* memory) noexcept;

template <class T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <class U>
  BulkAllocator(const BulkAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocateBulk(sizeof(T[1]) * count)); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { releaseBulk(static_cast<void*>(memory)); }

  template <class U>
  void construct(U* /*place*/) {}
  template <class U, class Value>
  void construct(U* place, Value&& value) {
    ::new (static_cast<void*>(place)) U(std::forward<Value>(value));
  }

  bool operator==(const BulkAllocator&) const = default;
};

/// A vector of plain data whose `resize` leaves new elements unwritten, so unused room costs no memory.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // GCC sees no effect in a function or loop that only prefetches, and would delete it.
  __asm__ volatile("");
#endif
}

}  // namespace zl
