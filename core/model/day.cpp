#include "core/model/day.h"

#include <array>
#include <chrono>

#include "core/base/words.h"
#include "core/model/typed_text.h"

namespace zl {

std::optional<Day> Day::from(CivilDate date) {
  if (date.year < 1 || date.year > 9999 || date.month > 12 || date.day > 31) return std::nullopt;
  const auto checked = std::chrono::year(date.year) / date.month / date.day;
  if (!checked.ok()) return std::nullopt;
  return Day(static_cast<std::int32_t>(std::chrono::sys_days(checked).time_since_epoch().count()));
}

CivilDate Day::civil() const {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(number_))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

Day Day::firstOfMonth() const { return *this - (civil().day - 1); }

Day Day::firstOfNextMonth() const { return (firstOfMonth() + 31).firstOfMonth(); }

QString toText(Day day) {
  if (!day.isDate()) return day.isOpen() ? say("open") : QStringLiteral("?");
  const CivilDate date = day.civil();
  return QString::asprintf("%04d-%02d-%02d", date.year, date.month, date.day);
}

QString toText(DayRange days) {
  return days.first == days.last ? toText(days.first) : say("%1 to %2", days.first, days.last);
}

QString shortText(Day day) { return day.isDate() ? toText(day).mid(5) : toText(day); }

QString toText(Moment moment) {
  if (moment.sinceMidnight() == 0) return toText(moment.day());
  ByteSink text;
  appendTimestamp(text, moment, 0);
  return toText(text.view());
}

QString shortText(Moment moment) {
  return moment.sinceMidnight() == 0 ? shortText(moment.day()) : toText(moment).mid(5, 14);
}

QString monthText(Day day) {
  static constexpr std::array names{QT_TRID_NOOP("January"), QT_TRID_NOOP("February"), QT_TRID_NOOP("March"),
                                    QT_TRID_NOOP("April"),   QT_TRID_NOOP("May"),      QT_TRID_NOOP("June"),
                                    QT_TRID_NOOP("July"),    QT_TRID_NOOP("August"),   QT_TRID_NOOP("September"),
                                    QT_TRID_NOOP("October"), QT_TRID_NOOP("November"), QT_TRID_NOOP("December")};
  return say(names.at(static_cast<std::size_t>(day.civil().month - 1)));
}

}  // namespace zl
