#pragma once

#include <QtGlobal>
#include <algorithm>
#include <cstring>
#include <string_view>

#include "core/base/buffer.h"

namespace zl {

/// Equality for texts of a few bytes, which a call to memcmp would take longer over.
inline bool sameShortText(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  if (size != b.size() || size == 0 || size > 16) return a == b;
  const auto sameEnds = [&](auto half) {
    return std::memcmp(a.data(), b.data(), half) == 0 &&
           std::memcmp(a.data() + size - half, b.data() + size - half, half) == 0;
  };
  if (size >= 8) return sameEnds(std::integral_constant<std::size_t, 8>());
  if (size >= 4) return sameEnds(std::integral_constant<std::size_t, 4>());
  return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
}

/// Growing text for hot loops: unlike std::string, every append is inlined.
class ByteSink {
 public:
  void append(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
  }
  /// For values of a few bytes, which a call to memcpy would take longer over.
  void appendShort(std::string_view text) {
    const std::size_t size = text.size();
    if (size == 0 || size > 32) return append(text);
    char* copy = extend(size);
    const auto copyEnds = [&](auto half) {
      std::memcpy(copy, text.data(), half);
      std::memcpy(copy + size - half, text.data() + size - half, half);
    };
    if (size >= 16) return copyEnds(std::integral_constant<std::size_t, 16>());
    if (size >= 8) return copyEnds(std::integral_constant<std::size_t, 8>());
    if (size >= 4) return copyEnds(std::integral_constant<std::size_t, 4>());
    for (const std::size_t at : {std::size_t{0}, size / 2, size - 1}) copy[at] = text[at];
  }
  void append(char byte) { *extend(1) = byte; }

  /// Adds `count` unwritten bytes and returns the first.
  char* extend(std::size_t count) {
    if (size_ + count > bytes_.size()) [[unlikely]]
      grow(count);
    size_ += count;
    return bytes_.data() + size_ - count;
  }

  void erase(std::size_t at, std::size_t count) {
    std::memmove(bytes_.data() + at, bytes_.data() + at + count, size_ - at - count);
    size_ -= count;
  }
  void truncate(std::size_t size) { size_ = size; }
  /// Makes this many bytes after the text readable.
  void pad(std::size_t count) {
    extend(count);
    size_ -= count;
  }
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  Q_NEVER_INLINE void grow(std::size_t count) { bytes_.resize(std::max(bytes_.size() * 2, size_ + count + 64)); }

  Buffer<char> bytes_;
  std::size_t size_ = 0;
};

}  // namespace zl
