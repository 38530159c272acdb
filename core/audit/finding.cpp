#include "core/audit/finding.h"

#include <array>

#include "core/base/words.h"

namespace zl {
namespace {

struct KindText {
  const char* name;
  const char* meaning;
};

constexpr auto kindTexts = std::to_array<KindText>({
    {"missing-key", QT_TRID_NOOP("A row has no key.")},
    {"bad-date", QT_TRID_NOOP("A start or an end is not a possible date.")},
    {"empty-interval", QT_TRID_NOOP("A row ends at or before its start, so it is valid on no day.")},
    {"duplicate-row", QT_TRID_NOOP("The same row is stored more than once.")},
    {"stale-open", QT_TRID_NOOP("A row is still open although a close-out has passed since it started.")},
    {"open-twice", QT_TRID_NOOP("An id has more than one open row, so it is counted twice.")},
    {"overlap", QT_TRID_NOOP("Two rows of one id are valid on the same day.")},
    {"crosses-month", QT_TRID_NOOP("A row runs across the 1st of a month.")},
    {"mixed-open-ends", QT_TRID_NOOP("An open row has another open end than the rest, so jobs do not see it.")},
    {"wrong-partition", QT_TRID_NOOP("A row is stored where its dates do not belong.")},
    {"wrong-bookkeeping",
     QT_TRID_NOOP("A current flag, a version number or the like is not what the row's dates call for.")},
    {"missing-row", QT_TRID_NOOP("The source has an id on days when the table does not.")},
    {"extra-row", QT_TRID_NOOP("The table has an id on days when the source does not.")},
    {"wrong-value", QT_TRID_NOOP("A row has values that the source did not have on its days.")},
    {"wrong-dates", QT_TRID_NOOP("A row has the right values, but starts or ends on the wrong day.")},
    {"log-incomplete",
     QT_TRID_NOOP("The log contradicts its own before images or the later dump, so it lost changes.")},
    {"gap", QT_TRID_NOOP("An id is absent for a while, as after a delete.")},
    {"not-carried", QT_TRID_NOOP("A row ends at a close-out and nothing follows, as after a delete on the 1st.")},
    {"needless-split", QT_TRID_NOOP("A version has the same values as the one before.")},
});

QString differenceText(const Finding& finding, const Dataset& dataset) {
  constexpr qsizetype most = 3;
  const QStringList cells =
      changedCells(dataset.schema, dataset.pairing.compared, finding.row.image(), finding.other->image());
  return cells.mid(0, most).join("; ") + (cells.size() > most ? "; …" : "");
}

QString sourceText(const Finding& finding, const Dataset& dataset) {
  if (!finding.other) return say("On %1 the source has no such id.", finding.day);
  if (dataset.pairing.sameValues(finding.row.image(), finding.other->image()))
    return say("The source has these values on %1 too, but the table does not.", finding.day);
  return say("On %1 the source has other values (%2).", finding.day, differenceText(finding, dataset));
}

QString bookkeepingText(const Version& row, const Conventions& conventions) {
  for (const Bookkeeping& column : conventions.bookkeeping) {
    if (conventions.isTrue(column, row)) continue;
    return say("%1 is %2, but the row's dates call for %3.", column.name,
               cited(conventions.valueIn(column, row).value_or("NULL")),
               cited(conventions.trueValue(column, row).value_or("NULL")));
  }
  return say("Its version number does not follow that of the row before.");
}

QString lostChangeText(const Finding& finding, const Dataset& dataset) {
  if (const Record& before = *finding.row.record; before.type == RecordType::Before) {
    const QString place = dataset.placeOf(before);
    if (!finding.other) return say("The change at %1 is of a row that the log never brought in.", place);
    if (finding.other->image() == before.image())
      return say("The change at %1 inserts a row that the log never deleted.", place);
    return say("The change at %1 found other values than the log had left (%2).", place,
               differenceText({{finding.other}, &before}, dataset));
  }
  if (finding.other)
    return say("The dump of %1 differs from the log (%2).", finding.day, differenceText(finding, dataset));
  if (finding.row.record->type == RecordType::Dumped)
    return say("The dump of %1 has this id, but the log never brings it in.", finding.day);
  return say("The dump of %1 lacks this id, but the log never deletes it.", finding.day);
}

}  // namespace

QString nameOf(FindingKind kind) { return QLatin1String(kindTexts.at(static_cast<std::size_t>(kind)).name); }

QString meaningOf(FindingKind kind) { return say(kindTexts.at(static_cast<std::size_t>(kind)).meaning); }

QString describe(const Finding& finding, const Dataset& dataset) {
  const Interval interval = finding.row.interval;
  switch (finding.kind) {
    case FindingKind::BadDate: {
      const Value bad = dataset.isPossible(interval.start.day()) ? dataset.conventions.spellEnd(interval.end)
                                                                 : dataset.conventions.spell(interval.start);
      return say("%1 is not a possible date (%2).", cited(bad.value_or("NULL")), dataset.placeOf(*finding.row.record));
    }
    case FindingKind::StaleOpen: return say("Still open after the close-out of %1.", finding.day);
    case FindingKind::OpenTwice: return say("A second open row: the id counts twice from %1 on.", finding.day);
    case FindingKind::Overlap: return say("Another row of this id is valid on %1 too.", finding.day);
    case FindingKind::CrossesMonth: return say("Runs across %1, where a close-out should have ended it.", finding.day);
    case FindingKind::WrongPartition:
      return say("Stored in %1, but belongs in %2.",
                 dataset.conventions.folder(dataset.conventions.partitionOf(finding.row)),
                 dataset.conventions.folder(dataset.conventions.partitionFor(interval)));
    case FindingKind::WrongBookkeeping: return bookkeepingText(finding.row, dataset.conventions);
    case FindingKind::MissingRow: return say("The table has no row for %1, but the source does.", finding.day);
    case FindingKind::ExtraRow:
    case FindingKind::WrongValue:
    case FindingKind::WrongDates: return sourceText(finding, dataset);
    case FindingKind::LogIncomplete: return lostChangeText(finding, dataset);
    case FindingKind::Gap: return say("Absent from %1 until this row starts.", finding.day);
    default: return meaningOf(finding.kind);
  }
}

QStringList changedCells(const Schema& schema, const Columns& columns, Image from, Image to) {
  QStringList cells;
  const auto shown = [](Field field) {
    return field.empty() ? QStringLiteral("\"\"") : displayText(field).left(60).replace(u'\n', u' ');
  };
  for (const std::size_t column : columns) {
    const Field was = fieldAt(from, column);
    const Field is = fieldAt(to, column);
    if (was != is) cells << say("%1: %2 → %3", schema.names[column], shown(was), shown(is));
  }
  return cells;
}

}  // namespace zl
