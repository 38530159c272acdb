#include "core/engine/mistake.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/date_text.h"

namespace zl {
namespace {

using enum MistakeKind;
using Jobs = MistakeInfo::Jobs;

constexpr auto infos = std::to_array<MistakeInfo>({
    {StaleOpen, "stale-open", Jobs::CloseOut, false,
     QT_TRID_NOOP("The close-out does not drop last month's open partitions.")},
    {EmptiedPartition, "emptied-partition", Jobs::Daily, false,
     QT_TRID_NOOP("The daily job leaves behind an open partition whose rows all closed.")},
    {ModifyTimeTie, "modify-time-tie", Jobs::Any, false,
     QT_TRID_NOOP("The last change is found by joining on the latest modification time, so a tie opens two rows.")},
    {DeleteIgnored, "delete-ignored", Jobs::Any, false,
     QT_TRID_NOOP("Deletes are filtered out before the last change is picked, so a deleted id lives on.")},
    {NullNotIn, "null-not-in", Jobs::CloseOut, false,
     QT_TRID_NOOP("The carry-over uses NOT IN, so one NULL key in the log carries nobody.")},
    {ReplayedInsert, "replayed-insert", Jobs::CloseOut, false,
     QT_TRID_NOOP("The carry-over leaves out only updated and deleted ids, so a repeated insert opens two rows.")},
    {TutorialCloseout, "tutorial-closeout", Jobs::CloseOut, false,
     QT_TRID_NOOP("The close-out as tutorials print it: no drop, NOT IN over updates and deletes, and a join on the "
                  "modification "
                  "time.")},
    {StaticOverwrite, "static-overwrite", Jobs::Any, false,
     QT_TRID_NOOP("The overwrite replaces the whole table, not just the partitions that it writes.")},
    {CloseoutSkipped, "closeout-skipped", Jobs::CloseOut, false,
     QT_TRID_NOOP("The daily job runs on the 1st, in place of the close-out.")},
    {MonthScoped, "month-scoped", Jobs::Any, false,
     QT_TRID_NOOP("Jobs read only the open rows of their own month. It is harmless until a close-out goes wrong.")},
    {NoCompare, "no-compare", Jobs::Daily, false,
     QT_TRID_NOOP("Every change opens a version, even one that changes nothing.")},
    {DaySkipped, "day-skipped", Jobs::Any, true, QT_TRID_NOOP("The job does not run.")},
    {DayRunTwice, "day-run-twice", Jobs::Any, true, QT_TRID_NOOP("The job runs twice, with no rewind.")},
    {RerunOneDay, "rerun-one-day", Jobs::Any, true,
     QT_TRID_NOOP("After the last day, this day alone runs again, with no rewind.")},
    {RerunWithoutRewind, "rerun-without-rewind", Jobs::Any, true,
     QT_TRID_NOOP("After the last day, this day and all later ones run again, with no rewind.")},
    {LateChanges, "late-changes", Jobs::Any, true,
     QT_TRID_NOOP("The job runs before the second half of its day's changes has arrived.")},
    {EndOffByOne, "end-off-by-one", Jobs::Any, false,
     QT_TRID_NOOP("Rows are closed by the other end-date convention, a day off.")},
    {WrongTimeZone, "wrong-time-zone", Jobs::Any, false,
     QT_TRID_NOOP("The log is cut into days in UTC, not in the source's time zone.")},
});

Mistake parseMistake(const QString& text) {
  const QString name = text.section(u'@', 0, 0).trimmed().toLower();
  const auto* const info =
      std::ranges::find_if(infos, [&](const MistakeInfo& some) { return name == QLatin1String(some.name); });
  if (info == infos.end()) {
    QStringList names;
    for (const MistakeInfo& some : infos) names << QLatin1String(some.name);
    throw UserError(say("--mistake: %1 is not known. Choose from: %2.", cited(name.toStdString()), names.join(", ")));
  }
  if (!text.contains(u'@') && !info->needsDay) return {info->kind, std::nullopt};
  const std::optional<ParsedTime> time = parseTime(text.section(u'@', 1).toStdString());
  if (!time) throw UserError(say("--mistake: give the day, like %1@2019-07-01.", name));
  return {info->kind, time->day};
}

}  // namespace

std::span<const MistakeInfo> allMistakes() { return infos; }

const MistakeInfo& infoOf(MistakeKind kind) { return infos.at(static_cast<std::size_t>(kind)); }

Mistakes parseMistakes(const QStringList& texts) {
  Mistakes mistakes;
  for (const QString& text : texts) mistakes.push_back(parseMistake(text));
  return mistakes;
}

QString toText(const Mistake& mistake) {
  const QString name = QLatin1String(infoOf(mistake.kind).name);
  return mistake.day ? name + u'@' + toText(*mistake.day) : name;
}

QString toText(const Mistakes& mistakes) {
  QStringList texts;
  for (const Mistake& mistake : mistakes) texts << toText(mistake);
  return texts.join(" + ");
}

QString JobRules::names() const {
  QStringList list;
  for (const MistakeInfo& info : infos) {
    if (has(info.kind)) list << QLatin1String(info.name);
  }
  return list.join(", ");
}

}  // namespace zl
