#include "core/model/zone_clock.h"

#include <QDateTime>

#include "core/model/date_text.h"

namespace zl {

QTimeZone zoneNamed(const QString& name) {
  if (name.isEmpty()) return {};
  const std::optional<ParsedTime> sample = parseTime("2000-01-01 00:00" + name.toStdString());
  return sample && sample->offset ? QTimeZone(*sample->offset) : QTimeZone(name.toUtf8());
}

ZoneClock::ZoneClock(const QTimeZone& zone) : zone_(zone) {
  if (!zone.isValid() || zone.id().startsWith("UTC"))
    fixedOffset_ = zone.isValid() ? zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(0, QTimeZone::utc())) : 0;
}

int ZoneClock::offsetAt(std::int64_t utcMicros) {
  if (fixedOffset_) return *fixedOffset_;
  // Zones change their offset only on a quarter of an hour, and asking Qt for it is slow.
  constexpr std::int64_t quarter = 900 * Moment::perSecond;
  const std::int64_t number = (utcMicros - (utcMicros < 0 ? quarter - 1 : 0)) / quarter;
  if (latest_ && latest_->first == number) return latest_->second;
  const auto [place, isNew] = offsetOfQuarter_.try_emplace(number);
  if (isNew) place->second = zone_.offsetFromUtc(QDateTime::fromSecsSinceEpoch(number * 900, QTimeZone::utc()));
  return latest_.emplace(*place).second;
}

std::int64_t ZoneClock::instantOf(Moment time) {
  const std::int64_t asBefore = time.micros() - offsetAt(time.micros() - Moment::perDay) * Moment::perSecond;
  if (timeAt(asBefore) == time) return asBefore;
  return time.micros() - offsetAt(time.micros() + Moment::perDay) * Moment::perSecond;
}

bool ZoneClock::repeats(std::int64_t utcMicros) {
  const int before = offsetAt(utcMicros - Moment::perDay);
  const int after = offsetAt(utcMicros + Moment::perDay);
  const std::int64_t shift = (before - after) * Moment::perSecond;
  return shift > 0 && timeAt(utcMicros + (offsetAt(utcMicros) == before ? shift : -shift)) == timeAt(utcMicros);
}

}  // namespace zl
