#include "core/model/schema.h"

#include <QStringList>
#include <algorithm>

#include "core/base/words.h"

namespace zl {

bool Schema::isKey(std::size_t column) const { return std::ranges::find(key, column) != key.end(); }

bool Schema::isTracked(std::size_t column) const { return std::ranges::binary_search(tracked, column); }

bool Schema::sameKey(Image a, Image b) const {
  return std::ranges::all_of(key, [&](std::size_t column) { return fieldAt(a, column) == fieldAt(b, column); });
}

bool Schema::lacksKey(Image image) const {
  if (key.empty()) return false;
  if (key.size() == 1 && key.front() == 0 && !image.empty() && image[0] != ',' && image[0] != '\\') return false;
  return std::ranges::any_of(key, [&](std::size_t column) { return fieldAt(image, column) == nullField; }) ||
         std::ranges::all_of(key, [&](std::size_t column) { return fieldAt(image, column).empty(); });
}

KeyCode Schema::keyCodeOf(Image image) const {
  std::string scratch;
  KeyCode code = KeyCode::of(unquote(fieldAt(image, key.front()), scratch));
  for (std::size_t part = 1; part < key.size(); ++part)
    code = code.followedBy(unquote(fieldAt(image, key[part]), scratch));
  return code;
}

QString Schema::keyName() const {
  QStringList parts;
  for (const std::size_t column : key) parts << toText(names[column]);
  return parts.join(", ");
}

QString Schema::keyText(Image image) const {
  QStringList parts;
  for (const std::size_t column : key) parts << displayText(fieldAt(image, column));
  return parts.join(", ");
}

bool Schema::sameIn(const Columns& columns, Image a, Image b) {
  FieldReader left(a);
  FieldReader right(b);
  std::size_t at = 0;
  for (const std::size_t column : columns) {
    for (; at < column; ++at) {
      left.next();
      right.next();
    }
    if (left.next() != right.next()) return false;
    ++at;
  }
  return true;
}

QString displayText(Field field) {
  std::string scratch;
  return field == nullField ? QStringLiteral("NULL") : toText(unquote(field, scratch));
}

}  // namespace zl
