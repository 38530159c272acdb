#include "ui/widgets/describe.h"

#include <QFileInfo>
#include <QTime>

#include "core/base/words.h"

namespace zl {

QString datesText(const Dataset& dataset, Interval interval) {
  const QString start = shortText(interval.start);
  if (interval.isOpen()) return say("from %1, open", start);
  const QString end = shortText(dataset.conventions.writtenEnd(interval.end));
  return dataset.conventions.endDate == EndDate::Exclusive ? say("%1 until %2", start, end)
                                                           : say("%1 through %2", start, end);
}

QString placeText(const Dataset& dataset, const Record& record) {
  const Place place = dataset.files[record.file]->placeOf(record);
  const QString file = QFileInfo(place.path).fileName();
  if (place.line == 0) return say("missing from %1", file);
  return place.isInBinary ? Place{file, place.line, true}.text() : say("%1 line %2", file, QString::number(place.line));
}

QString changeText(const Dataset& dataset, const Record& record) {
  const QString place = placeText(dataset, record);
  if (record.type == RecordType::Loaded || record.type == RecordType::Stored)
    return say("%1, %2", toText(record.type), place);
  QString when = shortText(record.start);
  if (const std::optional<LogOrigin> origin = dataset.files[record.file]->originOf(record)) {
    when = shortText(origin->time);
  } else if (const auto column = dataset.schema.modifyTime;
             column && !dataset.conventions.isInstant() && !record.isDelete()) {
    const std::optional<ParsedTime> time = parseTime(fieldAt(record.image(), *column));
    if (time && time->day == record.day() && time->sinceMidnight > 0) {
      when +=
          u' ' + QTime::fromMSecsSinceStartOfDay(static_cast<int>(time->sinceMidnight / 1000)).toString(Qt::ISODate);
    }
  }
  return say("%1 on %2, %3", toText(record.type), when, place);
}

QString valuesText(const Dataset& dataset, Image image) {
  constexpr std::size_t most = 12;
  QStringList lines;
  FieldReader fields(image);
  for (std::size_t column = 0; column < std::min(most, dataset.schema.size()); ++column) {
    lines << say("%1: %2", dataset.schema.names[column], displayText(fields.next()).left(80));
  }
  if (dataset.schema.size() > most) lines << QStringLiteral("…");
  return lines.join(u'\n');
}

}  // namespace zl
