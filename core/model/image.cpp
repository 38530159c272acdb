#include "core/model/image.h"

#include <QtEndian>

namespace zl {

namespace {

/// Tests eight bytes at a time. A byte that matches becomes 0, and only then borrows its top bit from 1.
bool needsQuotes(std::string_view text, char delimiter) {
  constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101;
  std::uint64_t found = 0;
  const auto test = [&](std::uint64_t word) {
    for (const char special : {delimiter, '"', '\n', '\r'}) {
      const std::uint64_t differences = word ^ (static_cast<std::uint8_t>(special) * eachByte);
      found |= (differences - eachByte) & ~differences;
    }
  };
  const char* last = text.data() + text.size();
  if (text.size() >= 8) {
    for (const char* at = text.data(); at + 8 < last; at += 8) test(qFromUnaligned<std::uint64_t>(at));
    test(qFromUnaligned<std::uint64_t>(last - 8));
  } else if (text.size() >= 4) {
    test(std::uint64_t{qFromUnaligned<std::uint32_t>(text.data())} << 32 | qFromUnaligned<std::uint32_t>(last - 4));
  } else {
    for (const char byte : text) test(static_cast<std::uint8_t>(byte) * eachByte);
  }
  return (found & 0x80 * eachByte) != 0;
}

}  // namespace

std::string_view unquote(Field field, std::string& scratch) {
  if (!field.starts_with('"')) return field;
  const std::string_view inner = field.substr(1, field.size() - 2);
  if (inner.find('"') == std::string_view::npos) return inner;
  scratch.clear();
  for (std::size_t at = 0; at < inner.size(); at += inner[at] == '"' ? 2 : 1) scratch += inner[at];
  return scratch;
}

Value decode(Field field) {
  if (field == nullField) return std::nullopt;
  std::string scratch;
  return std::string(unquote(field, scratch));
}

std::vector<Value> decodeAll(Image image, std::size_t columns) {
  std::vector<Value> values(columns);
  FieldReader fields(image);
  for (Value& value : values) value = decode(fields.next());
  return values;
}

void appendField(ByteSink& out, std::string_view text, char delimiter, std::string_view nullMarker) {
  if (!needsQuotes(text, delimiter) && !sameShortText(text, nullMarker)) {
    out.appendShort(text);
    return;
  }
  out.append('"');
  for (const char byte : text) {
    if (byte == '"') out.append('"');
    out.append(byte);
  }
  out.append('"');
}

}  // namespace zl
