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
    const auto word = [&](std::size_t at) {
      return qFromUnaligned<std::uint64_t>(field.data() + at) &
             qFromUnaligned<std::uint64_t>(&masks[16 - field.size() + at]);
    };
    const std::uint64_t low = word(0);
    const std::uint64_t high = word(8) | qToLittleEndian<std::uint64_t>((field.size() + 1) << 56);
    Entry& entry = entries_[(low * 0x9E37'79B9'7F4A'7C15 + high * 0xC2B2'AE3D'27D4'EB4F) >> (64 - slotBits)];
    if (entry.low != low || entry.high != high) [[unlikely]]
      learn(entry, low, high, work);
    return entry.meaning;
  }

 private:
  static constexpr int slotBits = 13;
  struct Entry {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    Meaning meaning{};
  };
  /// Sixteen bytes from place 16 - n keep the first n bytes of a field.
  static constexpr std::array<signed char, 32> masks{-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};

  template <class Work>
  Q_NEVER_INLINE static void learn(Entry& entry, std::uint64_t low, std::uint64_t high, Work work) {
    entry = {low, high, work()};
  }

  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << slotBits);
};

}  // namespace zl
