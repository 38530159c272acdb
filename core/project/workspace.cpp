#include "core/project/workspace.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/simulator.h"
#include "core/project/load.h"

namespace zl {
namespace {

Workspace withoutHistory(const Workspace& workspace) {
  return {workspace.options, workspace.dataset, workspace.schedule, {}, workspace.correction, workspace.staleDays};
}

SharedWorkspace run(Workspace workspace, Progress& progress) {
  workspace.history = simulate(*workspace.dataset, workspace.schedule, progress);
  return std::make_shared<const Workspace>(std::move(workspace));
}

void noteCorrection(Workspace& workspace, Progress& progress) {
  const std::vector<Edition>& editions = workspace.dataset->editions;
  progress.begin(say("Comparing the logs"));
  workspace.correction =
      std::make_shared<const Diff>(diffLogs(editions[editions.size() - 2], editions.back(), progress));
  for (const PartitionDifference& day : workspace.correction->partitions)
    workspace.staleDays.insert(day.partition.start);
}

void scheduleRerun(Workspace& workspace, Day day) {
  appendRerun(workspace.schedule, *workspace.dataset, day);
  workspace.staleDays.erase(workspace.staleDays.lower_bound(day), workspace.staleDays.end());
}

}  // namespace

DayRange Workspace::days() const {
  DayRange range = dataset->tableDays;
  range.include({dataset->loadedOn, dataset->latest().until});
  return range;
}

std::optional<StepIndex> Workspace::beforeLatestRerun() const {
  const auto rewind = std::find_if(history.jobs.rbegin(), history.jobs.rend(),
                                   [](const Job& job) { return job.kind == JobKind::Rewind; });
  return rewind == history.jobs.rend() ? std::nullopt : std::optional(rewind->firstStep - 1);
}

Day Workspace::suggestedRerunDay(Day otherwise) const {
  return std::min(staleDays.empty() ? otherwise : *staleDays.begin(), schedule.back().day + 1);
}

StepIndex Workspace::findStep(const QString& dayAndStep) const {
  const Day day = parseDayOption("at", dayAndStep.section(u':', 0, 0)).value_or(Day());
  const JobRun* job = history.findJob(day);
  if (!job) {
    throw UserError(say("--at: there is no job for %1. Jobs run for %2.", day,
                        DayRange{history.jobs.front().day, history.jobs.back().day}));
  }
  if (!dayAndStep.contains(u':')) return job->lastStep;
  const StepIndex number = dayAndStep.section(u':', 1).toUInt();
  const StepIndex count = job->lastStep - job->firstStep + 1;
  if (number < 1 || number > count) throw UserError(say("--at: the job for %1 has steps 1 to %2.", day, count));
  return job->firstStep + number - 1;
}

SharedWorkspace openWorkspace(const InputOptions& options, Progress& progress) {
  Workspace workspace;
  workspace.options = options;
  workspace.dataset = std::make_shared<const Dataset>(loadDataset(options, progress));
  workspace.schedule = firstRun(*workspace.dataset, 0);
  if (!options.corrected.isEmpty()) noteCorrection(workspace, progress);
  if (!workspace.staleDays.empty() && !options.table) {
    scheduleRerun(workspace, workspace.suggestedRerunDay({}));
  }
  return run(std::move(workspace), progress);
}

SharedWorkspace correctLog(const Workspace& workspace, const QStringList& paths, Progress& progress) {
  Workspace next = withoutHistory(workspace);
  next.dataset =
      std::make_shared<const Dataset>(withCorrection(*workspace.dataset, workspace.options, paths, progress));
  next.options.corrected += paths;
  noteCorrection(next, progress);
  return run(std::move(next), progress);
}

SharedWorkspace rerunFrom(const Workspace& workspace, Day day, Progress& progress) {
  Workspace next = withoutHistory(workspace);
  scheduleRerun(next, day);
  return run(std::move(next), progress);
}

}  // namespace zl
