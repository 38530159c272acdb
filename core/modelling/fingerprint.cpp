#include "core/modelling/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <limits>

namespace zl {

Fingerprint Fingerprint::of(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return {hash.high64, hash.low64};
}

std::int64_t hashKeyOf(std::string_view text) {
  constexpr XXH64_hash_t sparkSeed = 42;
  const auto bits = static_cast<std::int64_t>(XXH64(text.data(), text.size(), sparkSeed));
  return std::max<std::int64_t>(bits & std::numeric_limits<std::int64_t>::max(), 1);
}

}  // namespace zl
