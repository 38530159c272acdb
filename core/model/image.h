#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/byte_sink.h"

namespace zl {

/// A row's values as one CSV line in a single spelling: commas, quotes only where needed, and a bare \N for NULL.
/// So equal rows have equal bytes, and writing one as CSV is a copy.
using Image = std::string_view;
/// One value of an image, still encoded.
using Field = std::string_view;
/// Decoded text; nothing for NULL.
using Value = std::optional<std::string>;

inline constexpr Field nullField = "\\N";

class FieldReader {
 public:
  explicit FieldReader(Image image) : at_(image.data()), end_(image.data() + image.size()) {}

  Field next() {
    const char* begin = at_;
    for (bool inQuotes = false; at_ != end_ && (inQuotes || *at_ != ','); ++at_) inQuotes ^= *at_ == '"';
    const Field field(begin, at_);
    if (at_ != end_) ++at_;
    return field;
  }

 private:
  const char* at_;
  const char* end_;
};

inline Field fieldAt(Image image, std::size_t column) {
  FieldReader fields(image);
  for (std::size_t skipped = 0; skipped < column; ++skipped) fields.next();
  return fields.next();
}

/// The text of a field that is not NULL. The result may point into `scratch`.
std::string_view unquote(Field field, std::string& scratch);
Value decode(Field field);
std::vector<Value> decodeAll(Image image, std::size_t columns);

/// Appends text as a delimited field, quoted if it would otherwise split or read as NULL.
void appendField(ByteSink& out, std::string_view text, char delimiter = ',', std::string_view nullMarker = nullField);
inline void appendValue(ByteSink& out, const Value& value) { value ? appendField(out, *value) : out.append(nullField); }

}  // namespace zl
