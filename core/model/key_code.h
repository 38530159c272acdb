#pragma once

#include <QtEndian>
#include <cstdint>
#include <optional>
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
  /// The same as `of` for one to eight digits, without a loop whose length the processor must guess. Nothing for any
  /// other text. Eight bytes must be readable at its start.
  static std::optional<KeyCode> ofFewDigits(std::string_view text) {
    if (text.size() - 1 >= 8 || text[0] == '0') return std::nullopt;
    constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101;
    std::uint64_t digits = (qFromLittleEndian<std::uint64_t>(text.data()) ^ ('0' * eachByte)) << (64 - 8 * text.size());
    if ((((digits + 0x76 * eachByte) | digits) & (0x80 * eachByte)) != 0) return std::nullopt;
    digits = (digits * 10 + (digits >> 8)) & 0x00FF'00FF'00FF'00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000'FFFF'0000'FFFF;
    return KeyCode((digits * 10'000 + (digits >> 32)) & 0xFFFF'FFFF);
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
