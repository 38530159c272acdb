#include "core/lessons/mystery.h"

#include <QDir>

#include "core/io/write/table_output.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/generate.h"
#include "core/project/load.h"

namespace zl {

InputOptions writeMystery(std::uint64_t seed, const QString& folder, Progress& progress) {
  constexpr int days = 16;
  const MistakeKind kind = mysteryMistakes.at(seed % mysteryMistakes.size());
  // Some logs give the mistake nothing to spoil.
  for (std::uint64_t attempt = seed * 1000;; ++attempt) {
    InputOptions options =
        generateSource({.ids = 6, .days = days, .seed = attempt, .changeRate = 12, .deleteRate = 2}, folder, progress);
    options.layout = "monthly";
    options.endDate = "exclusive";
    const SharedWorkspace sound = openWorkspace(options, progress);
    Mistake mistake{kind, std::nullopt};
    if (kind == MistakeKind::DaySkipped || kind == MistakeKind::StaticOverwrite)
      mistake.day = sound->dataset->loadedOn + 3 + static_cast<int>((seed / 7 + attempt) % 7);
    const SharedWorkspace broken = withMistakes(*sound, {mistake}, progress);

    options.table = QDir(folder).filePath(QStringLiteral("user_link.csv"));
    options.ids = "all";
    TableOutput(*options.table, Format::Csv, {})
        .write(tableStream(*broken->dataset, broken->history.tableAt(broken->history.lastStep())),
               writeContextOf(options, progress));
    const Verdict verdict = auditFile(options, false, progress).verdict;
    if (verdict.rerunDay && broken->dataset->keyCount() <= 9) return options;
  }
}

}  // namespace zl
