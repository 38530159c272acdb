#pragma once

#include <QTimeZone>
#include <optional>
#include <unordered_map>

#include "core/model/day.h"

namespace zl {

/// An open end or a beginning of time, which is the same in every zone.
inline bool isFarOff(Moment moment) { return !moment.day().isPlausible(); }

/// Asia/Shanghai or +08:00. Invalid for anything else.
QTimeZone zoneNamed(const QString& name);

/// Turns instants into the time on one zone's clocks and back. An invalid zone is UTC. One thread uses it at a time.
class ZoneClock {
 public:
  explicit ZoneClock(const QTimeZone& zone);

  int offsetAt(std::int64_t utcMicros);
  Moment timeAt(std::int64_t utcMicros) { return {Day(0), utcMicros + offsetAt(utcMicros) * Moment::perSecond}; }
  /// Of a time that the clocks show twice, the first.
  std::int64_t instantOf(Moment time);
  /// Whether the clocks, being put back, show this instant's time twice.
  bool repeats(std::int64_t utcMicros);

 private:
  QTimeZone zone_;
  std::optional<int> fixedOffset_;
  std::unordered_map<std::int64_t, int> offsetOfQuarter_;
  std::optional<std::pair<std::int64_t, int>> latest_;
};

}  // namespace zl
