#include "core/model/input_file.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

QString Place::text() const {
  if (line == 0) return path;
  return isInBinary ? say("%1 at %2", path, QString::number(line)) : path + u':' + QString::number(line);
}

Place InputFile::placeOf(std::uint32_t line) const {
  const auto next = std::ranges::lower_bound(parts, line, {}, &Part::linesBefore);
  if (next == parts.begin()) return {path, line};
  return {std::prev(next)->path, line - std::prev(next)->linesBefore};
}

std::optional<LogOrigin> InputFile::originOf(const Record& record) const {
  const std::optional<LogOrigin> origin =
      capture == Capture::None ? std::nullopt : LogOrigin::from(record.extraFields());
  return origin && origin->part < parts.size() && origin->time.day().isPlausible() ? origin : std::nullopt;
}

Place InputFile::placeOf(const Record& record) const {
  const std::optional<LogOrigin> origin = originOf(record);
  return origin ? Place{parts[origin->part].path, origin->position, capture == Capture::Binary} : placeOf(record.line);
}

void InputFile::refuse(const Record& record, const QString& why) const {
  throw UserError(placeOf(record).text() + ": " + why);
}

}  // namespace zl
