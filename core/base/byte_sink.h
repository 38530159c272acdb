#pragma once

#include <QtGlobal>
#include <algorithm>
#include <cstring>
#include <string_view>

#include "core/base/buffer.h"

namespace zl {

/// Growing text for hot loops: unlike std::string, every append is inlined.
class ByteSink {
 public:
  void append(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
  }
  /// For values of a few bytes, which a call to memcpy would take longer over.
  void appendShort(std::string_view text) {
    const std::size_t size = text.size();
    if (size < 4 || size > 32) return append(text);
    char* copy = extend(size);
    const auto copyEnds = [&](auto half) {
      std::memcpy(copy, text.data(), half);
      std::memcpy(copy + size - half, text.data() + size - half, half);
    };
    if (size >= 16) return copyEnds(std::integral_constant<std::size_t, 16>());
    size >= 8 ? copyEnds(std::integral_constant<std::size_t, 8>()) : copyEnds(std::integral_constant<std::size_t, 4>());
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
