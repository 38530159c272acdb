#pragma once

#include <memory>
#include <set>

#include "core/audit/diff.h"
#include "core/engine/history.h"
#include "core/project/input_options.h"

namespace zl {

/// All that a user has open: the data, and every job run on it. It never changes. Each action makes a new one in
/// which the earlier steps keep their numbers, so a failed or cancelled action loses nothing.
struct Workspace {
  InputOptions options;
  std::shared_ptr<const Dataset> dataset;
  Schedule schedule;
  History history;
  /// What the latest correction changed in the log, if there was one.
  std::shared_ptr<const Diff> correction;
  /// Days whose log was corrected after their job ran.
  std::set<Day> staleDays;

  /// The mistakes of the first run, or of the replay that ends the schedule.
  Mistakes mistakes;

  /// A copy without its history, to schedule more jobs in.
  Workspace planOnly() const { return {options, dataset, schedule, {}, correction, staleDays, mistakes}; }
  void dropReplay();

  /// The days worth drawing.
  DayRange days() const { return dataset->days(); }
  /// The log to show: the latest, unless the cursor is back in a run that a later one has brought up to date.
  const Edition& editionAt(StepIndex cursor) const {
    const JobRun& job = history.jobAt(cursor);
    return staleDays.empty() && job.run < history.jobs.back().run ? dataset->editions[job.edition] : dataset->latest();
  }
  /// The last step before the latest rerun, repair or replay, if there was one.
  std::optional<StepIndex> beforeLatestRerun() const;
  /// The first corrected day, or `otherwise`, but never so late that a day would be left without a job.
  Day suggestedRerunDay(Day otherwise) const;
  /// The step that "DAY" or "DAY:STEP" names, steps counting from 1. Throws UserError.
  StepIndex findStep(const QString& dayAndStep) const;
};

using SharedWorkspace = std::shared_ptr<const Workspace>;

/// The same plan on a dataset that has more files.
Workspace onDataset(const Workspace& workspace, Dataset dataset);

// These throw UserError and Cancelled.

/// With `options.corrected`, the jobs first run on the log as it was, and are then rerun.
SharedWorkspace openWorkspace(const InputOptions& options, Progress& progress);
SharedWorkspace openWorkspace(Dataset dataset, const InputOptions& options, Progress& progress);
SharedWorkspace runJobs(Workspace planned, Progress& progress);
SharedWorkspace compareWithTable(const Workspace& workspace, const QString& path, Progress& progress);
SharedWorkspace correctLog(const Workspace& workspace, const QStringList& paths, Progress& progress);
SharedWorkspace rerunFrom(const Workspace& workspace, Day day, Progress& progress);

}  // namespace zl
