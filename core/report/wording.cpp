#include "core/report/wording.h"

#include <numeric>
#include <set>

#include "core/base/words.h"

namespace zl {
namespace {

QString daysText(const Cause& cause, std::size_t place) {
  constexpr std::size_t most = 4;
  std::set<Day> days;
  bool always = false;
  for (const Mistakes& form : cause.forms) {
    always = always || !form[place].day;
    if (form[place].day) days.insert(*form[place].day);
  }
  QStringList options;
  for (const Day day : days) options << toText(day);
  if (days.size() > most)
    options = QStringList{say("one of %1 days from %2", days.size(), DayRange{*days.begin(), *days.rbegin()})};
  if (always) options << say("every job");
  return options.join(say(" or "));
}

}  // namespace

QString findingsText(std::size_t count) { return count == 1 ? say("1 finding") : say("%1 findings", count); }

QString findingsSummary(const Audit& audit) {
  return audit.findings.empty() ? say("No findings.")
                                : say("%1 in %2.", findingsText(audit.findings.size()), idsText(audit.faultyKeys));
}

QString causeName(const Cause& cause) {
  QStringList parts;
  for (std::size_t place = 0; place < cause.mistakes().size(); ++place) {
    parts << say("%1 on %2", std::string_view(infoOf(cause.mistakes()[place].kind).name), daysText(cause, place));
  }
  return parts.join(say(", with "));
}

QString causeDescription(const Cause& cause) {
  QStringList sentences;
  for (const Mistake& mistake : cause.mistakes()) sentences << say(infoOf(mistake.kind).description);
  sentences.removeDuplicates();
  return sentences.join(u' ');
}

QStringList diagnosisLines(const Diagnosis& diagnosis) {
  QStringList lines;
  if (diagnosis.causes.empty()) lines << say("No known mistake explains these findings.");
  for (const Cause& cause : diagnosis.causes) {
    if (cause.exact) {
      lines << (lines.isEmpty() ? say("Exact cause: %1. %2", causeName(cause), causeDescription(cause))
                                : say("The same table would come from %1.", causeName(cause)));
      continue;
    }
    const int percent = static_cast<int>(cause.explained * 100);
    lines << (lines.isEmpty() ? say("No cause is exact. The best guess explains %1% of the findings: %2.", percent,
                                    causeName(cause))
                              : say("Another guess explains %1%: %2.", percent, causeName(cause)));
  }
  if (diagnosis.cutShort) lines << say("The search was cut short, so there may be other causes.");
  return lines;
}

QString rerunAdvice(const Dataset& dataset, std::optional<Day> rerunDay) {
  if (rerunDay) return say("To mend it, rewind and rerun from %1, or repair it.", *rerunDay);
  return dataset.hasSource()
             ? say("No rerun from this source mends it all. A repair mends what it can.")
             : say("Without the log (--changes), a repair mends only exact duplicates and stale open rows.");
}

QString planSummary(const History& history, const JobRun& repair) {
  const auto rowsAt = [&](StepIndex step) {
    const std::vector<std::uint32_t> sizes = history.partitionSizes(step);
    return std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  };
  if (repair.repair->empty()) return say("There is nothing to change.");
  return say("Overwrite %1 and drop %2. The table goes from %3 to %4.",
             partitionsText(history.steps[repair.writeStep].partitions.size()),
             history.steps[repair.lastStep].partitions.size(), rowsAt(repair.firstStep),
             rowsText(rowsAt(repair.lastStep)));
}

}  // namespace zl
