#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/date_text.h"
#include "core/model/day.h"
#include "core/model/image.h"

namespace zl {

enum class Layout : std::uint8_t { Monthly, Continuous };
enum class EndDate : std::uint8_t { Exclusive, Inclusive };

/// One folder of the warehouse table. Like an interval, it is half-open.
struct Partition {
  Day start;
  Day end;

  bool isOpen() const { return end.isOpen(); }
  /// Whether the as-of query for `day` reads it.
  bool serves(Day day) const { return Interval{start, end}.contains(day); }
  auto operator<=>(const Partition&) const = default;
};

/// How a table is cut and how its dates are written.
struct Conventions {
  Layout layout = Layout::Monthly;
  EndDate endDate = EndDate::Exclusive;
  DateStyle dateStyle;
  /// The text of each Day marker: the open end, then whatever else an existing table has in place of a date.
  std::vector<Value> markers{"9999-12-31"};
  std::string startColumn = "start_date";
  std::string endColumn = "end_date";

  /// No close-out ran up to this day: rows that start earlier were backdated when the table was loaded.
  Day backdatedUntil = Day::unreadable(0);

  /// The next close-out after `day`, which no row may cross.
  Day nextCut(Day day) const {
    return layout == Layout::Monthly ? std::max(day, backdatedUntil).firstOfNextMonth() : Day::open();
  }
  bool closesOutOn(Day day) const { return nextCut(day - 1) == day; }

  /// The day that stands in the end column of a row that ends at `end`.
  Day writtenEnd(Day end) const { return endDate == EndDate::Inclusive && end.isDate() ? end - 1 : end; }
  Value spell(Day day) const;
  Value spellEnd(Day end) const { return spell(writtenEnd(end)); }

  static Partition partitionOf(Interval interval) { return {interval.start.day(), interval.end.day()}; }
  /// start_date=2019-06-28
  QString startFolder(Partition partition) const;
  QString endFolder(Partition partition) const;
  QString folder(Partition partition) const { return startFolder(partition) + u'/' + endFolder(partition); }

  /// "monthly · end date exclusive · open end 9999-12-31"
  QString summary() const;
};

/// What Hive calls a partition value that is NULL or empty.
inline constexpr std::string_view hiveDefaultPartition = "__HIVE_DEFAULT_PARTITION__";

}  // namespace zl
