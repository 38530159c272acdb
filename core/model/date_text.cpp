#include "core/model/date_text.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "core/base/words.h"

namespace zl {
namespace {

class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }

  std::string_view digits() {
    std::size_t count = 0;
    while (count < rest_.size() && rest_[count] >= '0' && rest_[count] <= '9') ++count;
    return take(count);
  }

  /// The first of `choices` that comes next, or nothing.
  std::string_view oneOf(std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices) {
      if (rest_.starts_with(choice)) return take(choice.size());
    }
    return {};
  }
  bool skip(std::initializer_list<std::string_view> choices) { return !oneOf(choices).empty(); }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

std::int64_t valueOf(std::string_view digits) {
  std::int64_t value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

int smallValueOf(std::string_view digits) {
  return digits.empty() || digits.size() > 4 ? 99'999 : static_cast<int>(valueOf(digits));
}

struct DateParts {
  std::array<std::string_view, 3> numbers;
  std::array<std::string_view, 2> separators;
  std::string_view rest;

  bool yearFirst() const { return numbers[0].size() == 4; }
};

DateParts splitDate(std::string_view text) {
  Lexer lexer(text);
  DateParts parts;
  const std::string_view first = lexer.digits();
  if (first.size() == 8) {
    parts.numbers = {first.substr(0, 4), first.substr(4, 2), first.substr(6, 2)};
  } else {
    parts.numbers[0] = first;
    parts.separators[0] = lexer.oneOf({"-", "/", ".", "年"});
    parts.numbers[1] = lexer.digits();
    parts.separators[1] = lexer.oneOf({"-", "/", ".", "月"});
    parts.numbers[2] = lexer.digits();
  }
  parts.rest = lexer.rest();
  return parts;
}

std::optional<Day> dayOf(const DateParts& parts, DateOrder order) {
  const int first = smallValueOf(parts.numbers[0]);
  const int second = smallValueOf(parts.numbers[1]);
  const int third = smallValueOf(parts.numbers[2]);
  if (parts.yearFirst()) return Day::from({first, second, third});
  if (parts.numbers[2].size() != 4 || order == DateOrder::YearFirst) return std::nullopt;
  return order == DateOrder::DayFirst ? Day::from({third, second, first}) : Day::from({third, first, second});
}

bool readClock(Lexer& lexer, ParsedTime& time) {
  std::int64_t hour = smallValueOf(lexer.digits());
  if (!lexer.skip({":"})) return false;
  const std::int64_t minute = smallValueOf(lexer.digits());
  time.precision = lexer.skip({":"}) ? 0 : ParsedTime::noSeconds;
  const std::int64_t second = time.precision == 0 ? smallValueOf(lexer.digits()) : 0;
  if (lexer.skip({"."})) {
    const std::string_view fraction = lexer.digits().substr(0, 9);
    std::int64_t nanos = valueOf(fraction);
    for (std::size_t place = fraction.size(); place < 9; ++place) nanos *= 10;
    time.sinceMidnight = nanos / 1000;
    time.nanos = static_cast<int>(nanos % 1000);
    time.precision = static_cast<int>(fraction.size());
  }
  if (lexer.skip({" AM", " am"})) hour %= 12;
  if (lexer.skip({" PM", " pm"})) hour = hour % 12 + 12;
  time.sinceMidnight += ((hour * 60 + minute) * 60 + second) * Moment::perSecond;
  return hour < 24 && minute < 60 && second < 60;
}

bool readZone(Lexer& lexer, ParsedTime& time) {
  lexer.skip({" "});
  if (lexer.skip({"Z", "UTC"})) time.offset = 0;
  const std::string_view sign = lexer.oneOf({"+", "-"});
  if (sign.empty()) return true;
  const std::string_view digits = lexer.digits();
  const int hours = smallValueOf(digits.substr(0, 2));
  int minutes = digits.size() > 2 ? smallValueOf(digits.substr(2)) : 0;
  if (lexer.skip({":"})) minutes = smallValueOf(lexer.digits());
  time.offset = (sign == "-" ? -60 : 60) * (hours * 60 + minutes);
  return hours <= 14 && minutes < 60;
}

std::optional<ParsedTime> parseEpoch(std::string_view text) {
  if ((text.size() != 10 && text.size() != 13) || Lexer(text).digits().size() != text.size()) return std::nullopt;
  const std::int64_t micros = valueOf(text) * (text.size() == 10 ? Moment::perSecond : 1000);
  return ParsedTime{Day(static_cast<std::int32_t>(micros / Moment::perDay)), micros % Moment::perDay, 0};
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto isSpace = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<ParsedTime> parseTime(std::string_view text, DateOrder order) {
  text = trimmed(text);
  const DateParts parts = splitDate(text);
  const std::optional<Day> day = dayOf(parts, order);
  if (!day) return parseEpoch(text);
  ParsedTime time{*day, 0, std::nullopt};
  Lexer lexer(parts.rest);
  lexer.skip({"日"});
  if (lexer.skip({" ", "T"}) && !(readClock(lexer, time) && readZone(lexer, time))) return std::nullopt;
  if (!lexer.rest().empty()) return std::nullopt;
  return time;
}

QString explainBadDate(std::string_view text) {
  if (parseTime(text, DateOrder::DayFirst) || parseTime(text, DateOrder::MonthFirst)) {
    return say("%1 has its year last, so day and month could be swapped. Give --date-format dd/MM/yyyy or MM/dd/yyyy.",
               cited(text));
  }
  return say("%1 is not a date. Write it like 2019-07-01.", cited(text));
}

QString zoneIsNeeded(std::string_view instant) {
  return say("%1 is an instant, so its day depends on the zone. Give --time-zone, such as Asia/Shanghai or +08:00.",
             cited(instant));
}

DateStyle::DateStyle(std::string_view example, DateOrder order) {
  const DateParts parts = splitDate(trimmed(example));
  order_ = parts.yearFirst() ? DateOrder::YearFirst : order;
  for (const std::string_view number : parts.numbers) {
    hasPadded_ = hasPadded_ || (number.size() == 2 && number[0] == '0');
    hasUnpadded_ = hasUnpadded_ || number.size() == 1;
  }
  afterFirst_ = parts.separators[0];
  afterSecond_ = parts.separators[1];
  suffix_ = parts.rest;

  const ParsedTime time = parseTime(example, order).value_or(ParsedTime());
  precisions_ = bitOf(time.precision);
  const std::size_t clock = suffix_.find_first_of("0123456789");
  if (clock == std::string::npos) {
    beforeClock_ = suffix_ + ' ';
    return;
  }
  beforeClock_ = suffix_.substr(0, clock);
  offset_ = time.offset;
  if (offset_) afterClock_ = suffix_.substr(suffix_.find_first_not_of("0123456789:.", clock));
}

std::string DateStyle::spellDate(Day day) const {
  const CivilDate date = day.civil();
  std::string text;
  const auto put = [&](int number, std::size_t width, const std::string& after) {
    const fmt::format_int digits(number);
    text.append(width - std::min(width, digits.size()), '0').append(digits.data(), digits.size()).append(after);
  };
  const std::size_t width = hasPadded_ || !hasUnpadded_ ? 2 : 1;
  if (order_ == DateOrder::YearFirst) {
    put(date.year, 4, afterFirst_);
    put(date.month, width, afterSecond_);
    put(date.day, width, {});
  } else {
    put(order_ == DateOrder::DayFirst ? date.day : date.month, width, afterFirst_);
    put(order_ == DateOrder::DayFirst ? date.month : date.day, width, afterSecond_);
    put(date.year, 4, {});
  }
  return text;
}

std::string DateStyle::spellWithClock(Moment moment) const {
  const std::int64_t time = moment.sinceMidnight();
  int needed = fractionDigitsOf(time, 0);
  if (time % (60 * Moment::perSecond) == 0) needed = time == 0 ? ParsedTime::noClock : ParsedTime::noSeconds;
  const unsigned seen = precisions_ / bitOf(needed);
  const int precision = seen == 0 ? std::max(needed, 0) : needed + std::countr_zero(seen);
  if (precision == ParsedTime::noClock) return spellDate(moment.day());

  thread_local ByteSink clock;
  clock.clear();
  appendClock(clock, time, 0, precision);
  const std::string_view shown = clock.view().substr(0, precision < 0 ? 5 : clock.size());
  return spellDate(moment.day()).append(beforeClock_).append(shown).append(afterClock_);
}

int fractionDigitsOf(std::int64_t sinceMidnight, int nanos) {
  std::int64_t fraction = sinceMidnight % Moment::perSecond * 1000 + nanos;
  if (fraction == 0) return 0;
  int digits = 9;
  for (; fraction % 10 == 0; fraction /= 10) --digits;
  return digits;
}

void appendClock(ByteSink& out, std::int64_t sinceMidnight, int nanos, int fractionDigits) {
  const std::int64_t seconds = sinceMidnight / Moment::perSecond;
  char* text = out.extend(18);
  putDigits(text, 2, seconds / 3600);
  putDigits(text + 3, 2, seconds / 60 % 60);
  putDigits(text + 6, 2, seconds % 60);
  text[2] = text[5] = ':';
  text[8] = '.';
  if (fractionDigits > 0) putDigits(text + 9, 9, sinceMidnight % Moment::perSecond * 1000 + nanos);
  out.truncate(out.size() - static_cast<std::size_t>(fractionDigits > 0 ? 9 - fractionDigits : 10));
}

}  // namespace zl
