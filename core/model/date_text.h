#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/byte_sink.h"
#include "core/model/day.h"

namespace zl {

/// How to read a date whose year comes last.
enum class DateOrder : std::uint8_t { YearFirst, DayFirst, MonthFirst };

struct ParsedTime {
  Day day;
  std::int64_t sinceMidnight = 0;
  /// Seconds ahead of UTC, where the text names an instant rather than a wall-clock time.
  std::optional<int> offset;
  /// Those below the last microsecond.
  int nanos = 0;
  /// The digits after the seconds' point, or one of these.
  static constexpr int noClock = -2;
  static constexpr int noSeconds = -1;
  int precision = noClock;

  Moment wallClock() const { return {day, sinceMidnight}; }
  std::int64_t utcMicros() const { return wallClock().micros() - offset.value_or(0) * Moment::perSecond; }
};

/// 2019-07-01, 20190701, 2019/7/1 or 2019年7月1日, with or without a time and a zone; or epoch seconds or milliseconds.
std::optional<ParsedTime> parseTime(std::string_view text, DateOrder order = DateOrder::YearFirst);

/// Why `parseTime` refused this text, and what to do.
QString explainBadDate(std::string_view text);
QString zoneIsNeeded(std::string_view instant);

inline void putDigits(char* out, int count, std::int64_t value) {
  for (; count-- > 0; value /= 10) out[count] = static_cast<char>('0' + value % 10);
}
/// The fewest digits after the point that keep this time of day exact.
int fractionDigitsOf(std::int64_t sinceMidnight, int nanos);
/// 09:41:07.5
void appendClock(ByteSink& out, std::int64_t sinceMidnight, int nanos, int fractionDigits);

/// One way to spell a date or a time, learnt from examples.
class DateStyle {
 public:
  DateStyle() = default;
  /// `example` is text that `parseTime` accepts with this order.
  DateStyle(std::string_view example, DateOrder order);

  /// 2019/12/25 does not show whether months are padded, nor 10:00:00 how fractions are written.
  void learn(const DateStyle& other) {
    hasPadded_ = hasPadded_ || other.hasPadded_;
    hasUnpadded_ = hasUnpadded_ || other.hasUnpadded_;
    precisions_ |= other.precisions_;
  }

  std::string spellDate(Day day) const;
  /// With whatever followed the example's date.
  std::string spell(Day day) const { return spellDate(day) + suffix_; }
  /// In the coarsest precision seen that keeps it exact.
  std::string spellWithClock(Moment moment) const;
  /// Seconds ahead of UTC, if the example says.
  std::optional<int> offset() const { return offset_; }

  DateOrder order() const { return order_; }
  bool hasSeparators() const { return !afterFirst_.empty(); }
  bool sortsAsText() const { return !hasUnpadded_ && order_ == DateOrder::YearFirst; }

  /// For storing it.
  template <class Visit>
  void forEachPart(Visit& visit) {
    visit("order", order_);
    visit("hasPadded", hasPadded_);
    visit("hasUnpadded", hasUnpadded_);
    visit("afterFirst", afterFirst_);
    visit("afterSecond", afterSecond_);
    visit("suffix", suffix_);
    visit("beforeClock", beforeClock_);
    visit("afterClock", afterClock_);
    visit("offset", offset_);
    visit("precisions", precisions_);
    precisions_ &= 2 * bitOf(9) - 1;
  }

 private:
  static unsigned bitOf(int precision) { return 1U << (precision - ParsedTime::noClock); }

  DateOrder order_ = DateOrder::YearFirst;
  bool hasPadded_ = false;
  bool hasUnpadded_ = false;
  std::string afterFirst_ = "-";
  std::string afterSecond_ = "-";
  std::string suffix_;
  std::string beforeClock_ = " ";
  std::string afterClock_;
  std::optional<int> offset_;
  unsigned precisions_ = bitOf(0) | bitOf(6);
};

std::string_view trimmed(std::string_view text);

}  // namespace zl
