#include "core/engine/mistaken_run.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/engine/day_order.h"

namespace zl {
namespace {

using enum MistakeKind;

bool fits(MistakeKind kind, bool closesOut) {
  const MistakeInfo::Jobs jobs = infoOf(kind).jobs;
  return jobs == MistakeInfo::Jobs::Any || (jobs == MistakeInfo::Jobs::CloseOut) == closesOut;
}

}  // namespace

std::optional<QString> MistakenRuns::whyImpossible(const Mistake& mistake, Day last) const {
  const Conventions& conventions = dataset_->conventions;
  const DayRange days{dataset_->loadedOn + 1, last};
  const bool needsCloseOut = infoOf(mistake.kind).jobs == MistakeInfo::Jobs::CloseOut;
  if (days.empty()) return say("no job runs after the load.");
  if (mistake.day && !days.contains(*mistake.day)) return say("jobs run only for %1.", days);
  if (needsCloseOut && conventions.nextCut(dataset_->loadedOn) > last)
    return say("it is a mistake of the close-out, and none runs here.");
  if (needsCloseOut && mistake.day && !conventions.closesOutOn(*mistake.day))
    return say("it is a mistake of the close-out, which runs on a 1st.");
  if (conventions.isInstant() &&
      (mistake.kind == ModifyTimeTie || mistake.kind == EndOffByOne || mistake.kind == WrongTimeZone))
    return say("it is a mistake of tables with whole days.");
  if (mistake.kind == WrongTimeZone && dataset_->zone().isEmpty())
    return say("it needs a log of instants, such as a binary log, and its time zone.");
  if ((mistake.kind == ModifyTimeTie || mistake.kind == TutorialCloseout) && !dataset_->schema.modifyTime) {
    return say("it needs a modification time, such as a column modify_time.");
  }
  return std::nullopt;
}

Job MistakenRuns::jobFor(Day day, const Mistakes& mistakes) {
  const auto applies = [&](const Mistake& mistake) { return mistake.day.value_or(day) == day; };
  Job job{dataset_->conventions.closesOutOn(day) ? JobKind::CloseOut : JobKind::Daily, day, dataset_->latestEdition()};
  for (const Mistake& mistake : mistakes) {
    if (mistake.kind != CloseoutSkipped || !applies(mistake) || job.kind != JobKind::CloseOut) continue;
    job.kind = JobKind::Daily;
    job.rules.add(CloseoutSkipped);
  }
  for (const Mistake& mistake : mistakes) {
    const bool repeatsJobs =
        mistake.kind == DayRunTwice || mistake.kind == RerunOneDay || mistake.kind == RerunWithoutRewind;
    if (!repeatsJobs && applies(mistake) && fits(mistake.kind, job.kind == JobKind::CloseOut))
      job.rules.add(mistake.kind);
  }
  if (job.rules.has(LateChanges)) job.arrived = firstHalfOf(day);
  return job;
}

Schedule MistakenRuns::jobs(const Mistakes& mistakes, Day last) {
  for (const Mistake& mistake : mistakes) {
    if (const auto why = whyImpossible(mistake, last))
      throw UserError(say("%1 cannot be made: %2", toText(mistake), *why));
  }
  Schedule schedule;
  const auto repeat = [&](Day day, MistakeKind why) {
    // By then the day's log is complete, and a job that was skipped does run.
    Mistakes lasting = mistakes;
    if (why != DayRunTwice)
      std::erase_if(lasting,
                    [](const Mistake& other) { return other.kind == LateChanges || other.kind == DaySkipped; });
    schedule.push_back(jobFor(day, lasting));
    schedule.back().rules.add(why);
  };
  for (Day day = dataset_->loadedOn + 1; day <= last; ++day) {
    schedule.push_back(jobFor(day, mistakes));
    if (schedule.back().rules.has(DaySkipped)) schedule.back().kind = JobKind::Skipped;
    if (std::ranges::count(mistakes, Mistake{DayRunTwice, day}) > 0) repeat(day, DayRunTwice);
  }
  for (const Mistake& mistake : mistakes) {
    if (mistake.kind == RerunOneDay) repeat(*mistake.day, RerunOneDay);
    if (mistake.kind != RerunWithoutRewind) continue;
    for (Day day = *mistake.day; day <= last; ++day) repeat(day, RerunWithoutRewind);
  }
  return schedule;
}

std::shared_ptr<const ArrivedChanges> MistakenRuns::firstHalfOf(Day day) {
  std::shared_ptr<const ArrivedChanges>& half = halves_[day];
  if (half) return half;
  std::vector<const Record*> changes;
  for (const InputFile* file : dataset_->logsOn(day, dataset_->latestEdition())) {
    for (const ArrivedChanges& some :
         mapPieces<ArrivedChanges>(file->entries.size(), 1 << 16, [&](Piece piece, ArrivedChanges& found) {
           for (std::size_t at = piece.begin; at < piece.end; ++at) {
             if (at + 32 < piece.end) prefetch(file->entries[at + 32].record);
             if (file->entries[at].record->day() == day) found.push_back(file->entries[at].record);
           }
         })) {
      changes.insert(changes.end(), some.begin(), some.end());
    }
    std::ranges::copy_if(file->keyless, std::back_inserter(changes),
                         [&](const Record* change) { return change->day() == day; });
  }
  std::ranges::sort(changes, [](const Record* a, const Record* b) { return a->precedesInInput(*b); });
  if (changes.size() > 1 && !dataset_->files[changes.front()->file]->orderedByTime)
    DayOrder(*dataset_).arrange(changes, true);
  changes.resize(changes.size() / 2);
  std::ranges::sort(changes);
  return half = std::make_shared<const ArrivedChanges>(std::move(changes));
}

Day lastReplayedDay(const Dataset& dataset) {
  return dataset.has(Role::Table) ? std::min(dataset.tableThrough(), dataset.latest().until) : dataset.latest().until;
}

Schedule mistakenRun(const Dataset& dataset, const Mistakes& mistakes) {
  Schedule schedule = MistakenRuns(dataset).jobs(mistakes, dataset.latest().until);
  schedule.insert(schedule.begin(), {JobKind::Load, dataset.loadedOn, dataset.latestEdition()});
  return schedule;
}

}  // namespace zl
