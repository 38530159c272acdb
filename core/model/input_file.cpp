#include "core/model/input_file.h"

#include "core/base/error.h"

namespace zl {

Place InputFile::placeOf(std::uint32_t line) const {
  const auto next = std::ranges::lower_bound(parts, line, {}, &Part::linesBefore);
  if (next == parts.begin()) return {path, line};
  return {std::prev(next)->path, line - std::prev(next)->linesBefore};
}

void InputFile::refuse(const Record& record, const QString& why) const {
  const Place place = placeOf(record.line);
  throw UserError(place.path, place.line, why);
}

}  // namespace zl
