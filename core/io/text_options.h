#pragma once

#include <optional>
#include <string>

#include "core/model/date_text.h"

namespace zl {

/// How delimited text is spelled, as far as the user has said.
struct TextOptions {
  std::string encoding;
  std::optional<char> delimiter;
  std::optional<std::string> nullMarker;
  DateOrder dateOrder = DateOrder::YearFirst;
};

}  // namespace zl
