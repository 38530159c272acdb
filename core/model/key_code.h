#pragma once

#include <cstdint>
#include <string_view>

namespace zl {

/// A key in 64 bits. A plain integer is kept exactly and in order; any other key is a hash, which may collide.
class KeyCode {
 public:
  KeyCode() = default;

  static KeyCode of(std::string_view text) {
    const bool plain = !text.empty() && text.size() <= 18 && (text[0] != '0' || text.size() == 1);
    if (!plain) return hashed(text, 0);
    std::uint64_t value = 0;
    for (const char byte : text) {
      const auto digit = static_cast<unsigned char>(byte - '0');
      if (digit > 9) return hashed(text, 0);
      value = value * 10 + digit;
    }
    return KeyCode(value);
  }
  /// Adds the next column of a composite key.
  KeyCode followedBy(std::string_view text) const { return hashed(text, bits_); }

  bool isInteger() const { return bits_ < hashMark; }
  std::uint64_t bits() const { return bits_; }
  /// Evenly spread in its high bits, for integers too.
  std::uint64_t scattered() const { return (bits_ ^ (bits_ >> 29)) * 0x9E37'79B9'7F4A'7C15; }
  /// Picks the same 1 in 2^thinning keys every time.
  bool isSampled(int thinning) const { return (scattered() >> 1 >> (63 - thinning)) == 0; }

 private:
  static constexpr std::uint64_t hashMark = std::uint64_t{1} << 63;

  explicit KeyCode(std::uint64_t bits) : bits_(bits) {}
  static KeyCode hashed(std::string_view text, std::uint64_t seed);

  std::uint64_t bits_ = 0;
};

}  // namespace zl
