#include "core/model/image.h"

namespace zl {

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
  // All of these but the delimiter lie below '#', which few bytes of ordinary text do.
  const auto needsQuotes = [&](char byte) {
    return byte == delimiter ||
           (static_cast<unsigned char>(byte) < '#' && (byte == '"' || byte == '\n' || byte == '\r'));
  };
  if (text != nullMarker && std::ranges::none_of(text, needsQuotes)) {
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
