#include "core/project/workspace.h"

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/simulator.h"
#include "core/project/load.h"

namespace zl {
namespace {

void noteCorrection(Workspace& workspace, Progress& progress) {
  const std::vector<Edition>& editions = workspace.dataset->editions;
  progress.begin(say("Comparing the logs"));
  workspace.correction =
      std::make_shared<const Diff>(diffLogs(editions[editions.size() - 2], editions.back(), progress));
  for (const PartitionDifference& day : workspace.correction->partitions)
    workspace.staleDays.insert(day.partition.start);
}

void scheduleRerun(Workspace& workspace, Day day) {
  workspace.dropReplay();
  appendRerun(workspace.schedule, *workspace.dataset, day);
  workspace.staleDays.erase(workspace.staleDays.lower_bound(day), workspace.staleDays.end());
}

}  // namespace

// More data can bring more keys, which renumbers those in a repair. A key's first record stays its first.
Workspace onDataset(const Workspace& workspace, Dataset dataset) {
  Workspace next = workspace.planOnly();
  next.dataset = std::make_shared<const Dataset>(std::move(dataset));
  std::unordered_map<const Record*, KeyIndex> numbers;
  for (Job& job : next.schedule) {
    if (!job.repair) continue;
    for (auto key = static_cast<KeyIndex>(numbers.size()); key < next.dataset->keyCount(); ++key)
      numbers[next.dataset->keys[key]] = key;
    ListedRows rows = *job.repair;
    for (ListedRow& listed : rows) listed.key = numbers.at(workspace.dataset->keys[listed.key]);
    job.repair = std::make_shared<const ListedRows>(std::move(rows));
  }
  return next;
}

SharedWorkspace runJobs(Workspace planned, Progress& progress) {
  planned.history = simulate(*planned.dataset, planned.schedule, progress);
  return std::make_shared<const Workspace>(std::move(planned));
}

void Workspace::dropReplay() {
  if (std::erase_if(schedule, [](const Job& job) { return job.isReplay; }) > 0) mistakes.clear();
}

std::optional<StepIndex> Workspace::beforeLatestRerun() const {
  const std::size_t run = history.jobs.back().run;
  if (run == 0) return std::nullopt;
  return std::ranges::find(history.jobs, run, &Job::run)->firstStep - 1;
}

Day Workspace::suggestedRerunDay(Day otherwise) const {
  return std::min(staleDays.empty() ? otherwise : *staleDays.begin(),
                  std::ranges::max(schedule, {}, &Job::day).day + 1);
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
  return openWorkspace(loadDataset(options, progress), options, progress);
}

SharedWorkspace openWorkspace(Dataset dataset, const InputOptions& options, Progress& progress) {
  Workspace workspace;
  workspace.options = options;
  workspace.dataset = std::make_shared<const Dataset>(std::move(dataset));
  workspace.schedule = firstRun(*workspace.dataset, 0);
  if (!options.corrected.isEmpty()) noteCorrection(workspace, progress);
  if (!workspace.staleDays.empty() && !options.table) {
    scheduleRerun(workspace, workspace.suggestedRerunDay({}));
  }
  return runJobs(std::move(workspace), progress);
}

SharedWorkspace compareWithTable(const Workspace& workspace, const QString& path, Progress& progress) {
  Workspace next = onDataset(workspace, withOtherTable(*workspace.dataset, workspace.options, path, progress));
  next.options.otherTable = path;
  return runJobs(std::move(next), progress);
}

SharedWorkspace correctLog(const Workspace& workspace, const QStringList& paths, Progress& progress) {
  Workspace next = onDataset(workspace, withCorrection(*workspace.dataset, workspace.options, paths, progress));
  next.options.corrected += paths;
  noteCorrection(next, progress);
  return runJobs(std::move(next), progress);
}

SharedWorkspace rerunFrom(const Workspace& workspace, Day day, Progress& progress) {
  Workspace next = workspace.planOnly();
  scheduleRerun(next, day);
  return runJobs(std::move(next), progress);
}

}  // namespace zl
