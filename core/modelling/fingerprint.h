#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <utility>

namespace zl {

/// XXH3 of a text, in 128 bits: enough to stand for it.
struct Fingerprint {
  std::uint64_t high;
  std::uint64_t low;

  static Fingerprint of(std::string_view text);
  auto operator<=>(const Fingerprint&) const = default;

  struct Hash {
    std::size_t operator()(Fingerprint print) const { return print.low; }
  };
};

/// XXH64 with Spark's seed, as a positive number.
std::int64_t hashKeyOf(std::string_view text);

}  // namespace zl
