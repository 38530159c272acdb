#pragma once

#include <optional>
#include <string>

#include "core/model/date_text.h"

namespace zl {

/// How a value that holds a delimiter or a line break is written: as in CSV, as `mysql -B` does, or not at all.
enum class Quoting : std::uint8_t { Quotes, Backslash, None };

/// How delimited text is spelled, as far as the user has said.
struct TextOptions {
  std::string encoding;
  std::optional<char> delimiter;
  std::optional<Quoting> quoting;
  std::optional<std::string> nullMarker;
  DateOrder dateOrder = DateOrder::YearFirst;
};

}  // namespace zl
