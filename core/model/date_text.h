#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/day.h"

namespace zl {

/// How to read a date whose year comes last.
enum class DateOrder : std::uint8_t { YearFirst, DayFirst, MonthFirst };

struct ParsedTime {
  Day day;
  std::int64_t sinceMidnight = 0;
  /// Seconds ahead of UTC, where the text names an instant rather than a wall-clock time.
  std::optional<int> offset;

  Moment wallClock() const { return {day, sinceMidnight}; }
  std::int64_t utcMicros() const { return wallClock().micros() - offset.value_or(0) * Moment::perSecond; }
};

/// 2019-07-01, 20190701, 2019/7/1 or 2019年7月1日, with or without a time and a zone; or epoch seconds or milliseconds.
std::optional<ParsedTime> parseTime(std::string_view text, DateOrder order = DateOrder::YearFirst);

/// Why `parseTime` refused this text, and what to do.
QString explainBadDate(std::string_view text);

/// One way to spell a date, learnt from examples.
class DateStyle {
 public:
  DateStyle() = default;
  /// `example` is text that `parseTime` accepts with this order.
  DateStyle(std::string_view example, DateOrder order);

  /// 2019/12/25 does not show whether months are padded; 2019/7/1 does.
  void learnPadding(const DateStyle& other) { padded_ = padded_ && other.padded_; }
  std::string spell(Day day) const;
  bool sortsAsText() const { return padded_ && order_ == DateOrder::YearFirst; }

 private:
  DateOrder order_ = DateOrder::YearFirst;
  bool padded_ = true;
  std::string afterFirst_ = "-";
  std::string afterSecond_ = "-";
  std::string suffix_;
};

std::string_view trimmed(std::string_view text);

}  // namespace zl
