#pragma once

#include <QDateEdit>

#include "core/model/day.h"

namespace zl {

class DayEdit : public QDateEdit {
 public:
  DayEdit(const QString& name, Day day, DayRange range) {
    setAccessibleName(name);
    setDisplayFormat(QStringLiteral("yyyy-MM-dd"));
    setCalendarPopup(true);
    setDateRange(dateOf(range.first), dateOf(range.last));
    setDate(dateOf(day));
    // A range would otherwise refuse the digits of a date that is only half typed.
    setKeyboardTracking(false);
  }

  void setDay(Day day) { setDate(dateOf(day)); }
  Day day() {
    interpretText();
    return Day(static_cast<std::int32_t>(dateOf(Day(0)).daysTo(date())));
  }

 private:
  static QDate dateOf(Day day) { return QDate(1970, 1, 1).addDays(day.number()); }
};

}  // namespace zl
