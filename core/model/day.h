#pragma once

#include <QString>
#include <compare>
#include <cstdint>
#include <optional>

namespace zl {

struct CivilDate {
  int year = 0;
  int month = 0;
  int day = 0;
};

/// A calendar day, or a marker that sorts outside the calendar: an open end after it, unreadable text before it.
/// A marker's `spelling` indexes Conventions::markers; the open end proper has spelling 0.
class Day {
 public:
  constexpr Day() = default;
  constexpr explicit Day(std::int32_t sinceEpoch) : number_(sinceEpoch) {}

  static std::optional<Day> from(CivilDate date);
  static constexpr Day open(std::int32_t spelling = 0) { return Day(markerBase + spelling); }
  static constexpr Day unreadable(std::int32_t spelling) { return Day(-markerBase - spelling); }

  constexpr bool isOpen() const { return number_ >= markerBase; }
  constexpr bool isUnreadable() const { return number_ <= -markerBase; }
  constexpr bool isDate() const { return !isOpen() && !isUnreadable(); }
  constexpr std::int32_t spelling() const { return (number_ < 0 ? -number_ : number_) - markerBase; }
  constexpr std::int32_t number() const { return number_; }

  /// Between 1900 and 2199. Jobs run for no other day, so one mistyped year cannot schedule millions.
  constexpr bool isPlausible() const { return number_ >= -25'567 && number_ < 84'006; }

  CivilDate civil() const;
  Day firstOfMonth() const;
  Day firstOfNextMonth() const;

  constexpr Day operator+(int days) const { return Day(number_ + days); }
  constexpr Day operator-(int days) const { return Day(number_ - days); }
  constexpr int operator-(Day other) const { return number_ - other.number_; }
  constexpr Day& operator++() { return *this = *this + 1; }
  constexpr auto operator<=>(const Day&) const = default;

 private:
  static constexpr std::int32_t markerBase = 50'000'000;
  std::int32_t number_ = 0;
};

// So that a record needs no padding after it.
#pragma pack(push, 4)
/// Wall-clock microseconds. At day grain every moment is a midnight.
class Moment {
 public:
  static constexpr std::int64_t perSecond = 1'000'000;
  static constexpr std::int64_t perDay = 86'400 * perSecond;

  constexpr Moment() = default;
  constexpr Moment(Day day, std::int64_t sinceMidnight = 0) : micros_(day.number() * perDay + sinceMidnight) {}

  static constexpr Moment endOf(Day day) { return {day, perDay - 1}; }

  constexpr Day day() const {
    return Day(static_cast<std::int32_t>((micros_ - (micros_ < 0 ? perDay - 1 : 0)) / perDay));
  }
  constexpr std::int64_t micros() const { return micros_; }
  constexpr std::int64_t sinceMidnight() const { return micros_ - Moment(day()).micros_; }
  constexpr Moment operator+(std::int64_t micros) const { return {Day(0), micros_ + micros}; }
  constexpr Moment operator-(std::int64_t micros) const { return *this + -micros; }
  constexpr bool isOpen() const { return micros_ >= Moment(Day::open()).micros_; }
  constexpr bool isUnreadable() const { return micros_ <= Moment(Day::unreadable(0)).micros_; }

  friend constexpr auto operator<=>(Moment a, Moment b) { return a.micros() <=> b.micros(); }
  friend constexpr bool operator==(Moment a, Moment b) { return a.micros() == b.micros(); }

 private:
  std::int64_t micros_ = 0;
};
#pragma pack(pop)

/// Always half-open. The end-date convention applies only when reading and writing.
struct Interval {
  Moment start;
  Moment end = Day::open();

  constexpr bool isOpen() const { return end.isOpen(); }
  constexpr bool isReadable() const { return !start.isUnreadable() && !end.isUnreadable(); }
  constexpr bool contains(Moment moment) const { return start <= moment && moment < end && !start.isUnreadable(); }
  /// A day's rows are those of its last moment.
  constexpr bool contains(Day day) const { return contains(Moment::endOf(day)); }
  constexpr auto operator<=>(const Interval&) const = default;
};

/// From `first` to `last`, both included. Empty until something is included.
struct DayRange {
  Day first = Day::open();
  Day last = Day::unreadable(0);

  constexpr bool operator==(const DayRange&) const = default;
  constexpr bool empty() const { return first > last; }
  constexpr bool contains(Day day) const { return first <= day && day <= last; }
  constexpr void include(Day day) { include({day, day}); }
  constexpr void include(DayRange other) {
    if (other.first < first) first = other.first;
    if (other.last > last) last = other.last;
  }
};

/// 2019-07-01
QString toText(Day day);
QString toText(DayRange days);
/// 07-01
QString shortText(Day day);
/// The same, with the time unless it is midnight.
QString toText(Moment moment);
QString shortText(Moment moment);
/// July
QString monthText(Day day);

}  // namespace zl
