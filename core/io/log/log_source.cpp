#include "core/io/log/log_source.h"

#include "core/base/error.h"
#include "core/model/zone_clock.h"

namespace zl {

DayRange TableTally::days(const QTimeZone& zone) const {
  ZoneClock clock(zone);
  return changes == 0 ? DayRange()
                      : DayRange{clock.timeAt(span.start.micros()).day(), clock.timeAt(span.end.micros()).day()};
}

const DeclaredTable* LogOptions::declarationOf(const TableName& name, bool isOurs) const {
  const auto found = std::ranges::find_if(declared, [&](const DeclaredTable& table) {
    return name == TableName{table.database.empty() ? name.database : table.database, table.name};
  });
  if (found != declared.end()) return &*found;
  return isOurs && declared.size() == 1 ? declared.data() : nullptr;
}

void LogFiles::refuse(const LogOrigin& origin, const QString& why) const {
  throw UserError(placeOf(origin).text() + ": " + why);
}

}  // namespace zl
