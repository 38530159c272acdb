#pragma once

#include <cstdint>
#include <exception>
#include <string_view>

namespace zl {

/// Bytes that no server would have written. Whoever knows their place turns it into a UserError.
struct Damaged : std::exception {};

inline void requireWhole(bool isWhole) {
  if (!isWhole) throw Damaged();
}

/// Those that log or print something in their own way.
enum class Server : std::uint8_t { Mysql5, Mysql8, MariaDb };

/// Reads the front of some bytes, and throws Damaged rather than go past their end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t count) {
    requireWhole(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }
  /// Of up to eight bytes.
  std::uint64_t little(std::size_t count) {
    const std::string_view bytes = take(count);
    std::uint64_t value = 0;
    for (std::size_t at = count; at-- > 0;) value = value << 8 | static_cast<std::uint8_t>(bytes[at]);
    return value;
  }
  std::uint64_t big(std::size_t count) {
    std::uint64_t value = 0;
    for (const char byte : take(count)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  }
  std::int64_t signedLittle(std::size_t count) {
    const std::size_t spare = 64 - 8 * count;
    return static_cast<std::int64_t>(little(count) << spare) >> spare;
  }
  /// The protocol's integer of one, three, four or nine bytes.
  std::uint64_t packed() {
    const std::uint8_t first = byte();
    return first < 252 ? first : little(first == 252 ? 2 : (first == 253 ? 3 : 8));
  }
  std::string_view takePacked() { return take(packed()); }

 private:
  std::string_view rest_;
};

inline bool bitAt(std::string_view bitmap, std::size_t bit) { return (bitmap[bit / 8] >> (bit % 8) & 1) != 0; }

}  // namespace zl
