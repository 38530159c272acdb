#pragma once

#include <QtEndian>
#include <array>
#include <cstdint>
#include <string_view>

namespace zl {

/// Remembers what short fields mean. A file has millions of dates and change types, but few different ones.
template <class Meaning>
class Memo {
 public:
  /// `field` comes from RowBlock::raw. `work` is called when its meaning is not remembered.
  template <class Work>
  Meaning get(std::string_view field, Work work) {
    if (field.size() > 15) return work();
    const auto word = [&](std::size_t at, std::size_t bytes) {
      const auto all = qFromLittleEndian<std::uint64_t>(field.data() + at);
      return bytes >= 8 ? all : all & ((std::uint64_t{1} << (8 * bytes)) - 1);
    };
    const std::uint64_t low = word(0, field.size());
    const std::uint64_t high = word(8, field.size() > 8 ? field.size() - 8 : 0) | (field.size() + 1) << 56;
    Entry& entry = entries_[((low ^ (low >> 31) ^ (high * 0x1'0001'0001)) * 0x9E37'79B9'7F4A'7C15) >> (64 - slotBits)];
    if (entry.low != low || entry.high != high) [[unlikely]]
      entry = {low, high, work()};
    return entry.meaning;
  }

 private:
  static constexpr int slotBits = 13;
  struct Entry {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    Meaning meaning{};
  };
  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << slotBits);
};

}  // namespace zl
