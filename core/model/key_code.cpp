#include "core/model/key_code.h"

#include <xxhash.h>

namespace zl {

KeyCode KeyCode::hashed(std::string_view text, std::uint64_t seed) {
  return KeyCode(XXH3_64bits_withSeed(text.data(), text.size(), seed) | hashMark);
}

}  // namespace zl
