#include "core/project/debugging.h"

#include "core/audit/replay.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/assemble.h"
#include "core/engine/mistaken_run.h"
#include "core/engine/simulator.h"
#include "core/project/load.h"

namespace zl {
namespace {

bool doTheSame(const History& a, StepIndex stepOfA, const History& b, StepIndex stepOfB) {
  const Step& left = a.steps[stepOfA];
  const Step& right = b.steps[stepOfB];
  return left.kind == right.kind && left.rows == right.rows && a.jobAt(stepOfA).day == b.jobAt(stepOfB).day &&
         std::ranges::equal(left.partitions, right.partitions, [&](const PartitionChange& x, const PartitionChange& y) {
           return a.partitions[x.partition] == b.partitions[y.partition] && x.rowsAfter == y.rowsAfter;
         });
}

Workspace scheduleMistakes(const Workspace& workspace, const Mistakes& mistakes) {
  const Dataset& dataset = *workspace.dataset;
  if (!dataset.has(Role::Changes)) throw UserError(say("Mistakes are made while replaying a log. Open one first."));
  Workspace next = workspace.planOnly();
  next.dropReplay();
  next.mistakes = mistakes;
  if (!dataset.has(Role::Table)) {
    next.schedule = mistakenRun(dataset, mistakes);
    next.staleDays.clear();
    return next;
  }
  Schedule jobs = MistakenRuns(dataset).jobs(mistakes, lastReplayedDay(dataset));
  const bool reloads = startsFromDimension(dataset);
  if (reloads) jobs.insert(jobs.begin(), {JobKind::Load, dataset.loadedOn, dataset.latestEdition()});
  jobs.insert(jobs.begin(), {JobKind::Rewind, dataset.loadedOn + (reloads ? 0 : 1), dataset.latestEdition()});
  const std::size_t run = next.schedule.back().run + 1;
  for (Job& job : jobs) {
    job.run = run;
    job.isReplay = true;
  }
  next.schedule.insert(next.schedule.end(), jobs.begin(), jobs.end());
  return next;
}

}  // namespace

AuditedTable tableAt(const Workspace& workspace, StepIndex cursor) {
  const StepIndex settled = workspace.history.settledStep(cursor);
  return {workspace.dataset.get(), workspace.history.tableAt(settled), workspace.history.jobAt(settled).through};
}

AuditedFile auditFile(const InputOptions& options, bool withSplits, Progress& progress) {
  AuditedFile file;
  const auto audit = [&] {
    file.verdict.audit = std::make_shared<const Audit>(auditTable(storedTableOf(file.dataset), withSplits, progress));
  };
  if (options.paths().size() == 1 && !withSplits && !options.project) {
    file.dataset = loadTablePart(options, {.shapeOnly = true}, progress);
    audit();
    if (file.verdict.audit->findings.empty() || file.dataset.schema.size() > 0) return file;
    file = {};
  }
  file.dataset = loadDataset(options, progress);
  audit();
  file.verdict.rerunDay = findRerunDay(storedTableOf(file.dataset), *file.verdict.audit, progress);
  return file;
}

SharedWorkspace withMistakes(const Workspace& workspace, const Mistakes& mistakes, Progress& progress) {
  return runJobs(scheduleMistakes(workspace, mistakes), progress);
}

StepIndex firstWrongStep(const Workspace& mistaken, Progress& progress) {
  const History& wrong = mistaken.history;
  const History right = simulate(*mistaken.dataset, scheduleMistakes(mistaken, {}).schedule, progress);
  for (StepIndex step = 0; step <= wrong.lastStep(); ++step) {
    if (step > right.lastStep() || !doTheSame(wrong, step, right, step)) return step;
  }
  const auto first = std::ranges::find_if(wrong.jobs, [](const Job& job) { return !job.rules.isCorrect(); });
  return first == wrong.jobs.end() ? wrong.lastStep() : first->writeStep;
}

Repair repairTable(const Workspace& workspace, const std::vector<Choice>& choices, Progress& progress) {
  const auto replay = std::ranges::find(workspace.history.jobs, true, &Job::isReplay);
  return repairTableAt(workspace, std::prev(replay)->lastStep, choices, progress);
}

Repair repairTableAt(const Workspace& workspace, StepIndex step, const std::vector<Choice>& choices,
                     Progress& progress) {
  Workspace next = workspace.planOnly();
  next.schedule.resize(workspace.history.steps[step].job + 1);
  if (next.dataset->has(Role::Table)) next.mistakes.clear();
  const AuditedTable table = tableAt(workspace, step);
  const Audit audit = auditTable(table, false, progress);
  Job job{JobKind::Repair, table.through, next.dataset->latestEdition(), next.schedule.back().run + 1};
  job.repair = std::make_shared<const ListedRows>(planRepair(table, audit, choices, progress));
  next.schedule.push_back(std::move(job));
  next.staleDays.clear();
  Repair repair{runJobs(std::move(next), progress), {}};
  const AuditedTable repaired = tableAt(*repair.workspace, repair.workspace->history.lastStep());
  Audit& left = repair.unresolved = auditTable(repaired, false, progress);
  Findings beyond = faultsBeyondSource(table, audit, repaired.rows);
  std::erase_if(beyond, [&](const Finding& finding) { return !left.findingsOf(finding.key).empty(); });
  left.faultyKeys += beyond.size();
  const auto added = left.findings.insert(left.findings.end(), beyond.begin(), beyond.end());
  std::ranges::inplace_merge(left.findings, added, {}, &Finding::key);
  return repair;
}

SharedWorkspace withoutReplay(const Workspace& workspace, Progress& progress) {
  Workspace next = workspace.planOnly();
  next.dropReplay();
  return runJobs(std::move(next), progress);
}

}  // namespace zl
