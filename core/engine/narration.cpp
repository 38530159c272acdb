#include "core/engine/narration.h"

#include "core/base/words.h"

namespace zl {
namespace {

QString lastMonth(const Job& closeOut) { return monthText(closeOut.day - 1); }

QString dropTitle(const Job& job, const Conventions& conventions) {
  if (conventions.partitionBy == PartitionBy::None) return say("Nothing to drop");
  if (job.kind == JobKind::Repair) return say("Drop emptied partitions");
  if (job.kind == JobKind::CloseOut && conventions.partitionBy == PartitionBy::StartAndEnd)
    return say("Drop %1's open partitions", lastMonth(job));
  return job.kind == JobKind::Rewind ? say("Drop all that came later") : say("Drop emptied open partitions");
}

/// A daily job is mostly seen whole, so its last step sums it up.
QString dailyDropReport(const History& history, const JobRun& job, const Step& step) {
  const std::size_t closed = history.steps[job.firstStep + 1].rows;
  const std::size_t opened = history.steps[job.writeStep - 1].rows;
  const QString outcome = closed + opened == 0
                              ? say("No version opened or closed on this day.")
                              : say("In all, the job closed %1 and opened %2.", rowsText(closed), opened);
  if (step.partitions.empty()) return say("nothing to drop. %1", outcome);
  return say("dropped %1 whose rows had all closed. %2", partitionsText(step.partitions.size()), outcome);
}

QString dropReport(const Job& job, const Step& step) {
  const QString partitions = partitionsText(step.partitions.size());
  const QString rows = rowsText(step.rows);
  if (job.kind == JobKind::Rewind && step.partitions.empty())
    return say("nothing to drop. The table is back at %1.", shortText(job.day - 1));
  if (job.kind == JobKind::Rewind) {
    return say("dropped %1 (%2) written on or after %3. The table is back at %4.", partitions, rows, shortText(job.day),
               shortText(job.day - 1));
  }
  if (step.partitions.empty()) return say("nothing to drop: no open partition was left without rows.");
  return say("dropped %1 that held %2's open rows. Until now, those %3 were in the table twice.", partitions,
             lastMonth(job), rows);
}

QString overwriteReport(const History& history, const JobRun& job, const Step& step) {
  if (step.partitions.empty()) return say("nothing was staged, so no partition was replaced.");
  if (job.rules.has(MistakeKind::StaticOverwrite)) {
    const auto lost = std::ranges::count(step.partitions, 0U, &PartitionChange::rowsAfter);
    return say("replaced the whole table with the staged %1, and so lost %2.", rowsText(step.rows),
               partitionsText(lost));
  }
  QString wrote = say("replaced %1 with the staged %2.", partitionsText(step.partitions.size()), rowsText(step.rows));
  const Step& drop = history.steps[job.lastStep];
  if (drop.kind != StepKind::Drop || drop.rows == 0) return wrote;
  return say("%1 Still to drop: %2 in %3 that received nothing.", wrote, rowsText(drop.rows),
             partitionsText(drop.partitions.size()));
}

}  // namespace

QString jobTitle(const Job& job) {
  const bool again = (job.run > 0 && !job.isReplay) || job.rules.repeatsJob();
  switch (job.kind) {
    case JobKind::Open: return say("The table as stored");
    case JobKind::Load: return !again ? say("Load on %1", job.day) : say("Rerun of the load on %1", job.day);
    case JobKind::Daily: return !again ? say("Daily job for %1", job.day) : say("Rerun of %1", job.day);
    case JobKind::CloseOut:
      return !again ? say("Close-out for %1", monthText(job.day)) : say("Rerun of %1's close-out", monthText(job.day));
    case JobKind::Rewind: return say("Rewind to before %1", job.day);
    case JobKind::Skipped: return say("No job for %1", job.day);
    case JobKind::Repair: return say("Repair");
  }
  return {};
}

QString stepTitle(const Conventions& conventions, const History& history, StepIndex step) {
  const JobRun& job = history.jobAt(step);
  const bool closesOut = job.kind == JobKind::CloseOut;
  switch (history.steps[step].kind) {
    case StepKind::Open: return say("Open the table");
    case StepKind::Load: return say("Load the dimension");
    case StepKind::ClearStaging: return say("Empty the staging table");
    case StepKind::StageClosed:
      return closesOut ? say("Close %1's open rows", lastMonth(job)) : say("Close the changed rows");
    case StepKind::StageKept:
      return conventions.rewritesHistory() ? say("Keep all other rows") : say("Keep the other open rows");
    case StepKind::StageCarried: return say("Carry the unchanged rows");
    case StepKind::StageOpened: return closesOut ? say("Add the 1st's changes") : say("Add the new versions");
    case StepKind::StageReopened: return say("Reopen the rows of %1", shortText(job.day - 1));
    case StepKind::StageRepaired: return say("Stage the right rows");
    case StepKind::Skip: return say("Nothing runs");
    case StepKind::Overwrite: return say("Overwrite from staging");
    case StepKind::Drop: return dropTitle(job, conventions);
  }
  return {};
}

QString stepHeading(const History& history, StepIndex step) {
  const JobRun& job = history.jobAt(step);
  if (job.firstStep == job.lastStep) return jobTitle(job);
  return say("%1, step %2 of %3", jobTitle(job), step - job.firstStep + 1, job.lastStep - job.firstStep + 1);
}

QString stepReport(const Dataset& dataset, const History& history, StepIndex step) {
  const JobRun& job = history.jobAt(step);
  const Step& done = history.steps[step];
  const QString rows = rowsText(done.rows);
  const QString day = shortText(job.day);
  switch (done.kind) {
    case StepKind::Open: return say("%1 in %2.", rows, partitionsText(done.partitions.size()));
    case StepKind::Load:
      if (!dataset.has(Role::Dimension)) return say("there is no dimension, so the table starts empty.");
      return say("wrote the dimension's %1 to one open partition. Each is valid from %2 until something changes.", rows,
                 day);
    case StepKind::ClearStaging:
      if (step == job.firstStep) return say("emptied the staging table, in case an earlier job left rows in it.");
      return say("emptied the staging table of its %1.", rows);
    case StepKind::StageClosed:
      if (job.kind == JobKind::CloseOut)
        return say("staged every open row (%1) as ending on %2, so that none crosses into %3.", rows, day,
                   monthText(job.day));
      return say("staged %1 whose id changed or was deleted, as ending on %2.", rows, day);
    case StepKind::StageKept:
      if (dataset.conventions.rewritesHistory())
        return say("staged all other rows (%1) as they are, closed ones too, or the overwrite would lose them.", rows);
      return say("staged the other open rows (%1) as they are, or the overwrite would lose them.", rows);
    case StepKind::StageCarried:
      return say("staged %1 again as starting on %2. Ids with a change that day are left to the next step.", rows, day);
    case StepKind::StageOpened:
      if (dataset.conventions.isInstant())
        return say("staged %1 starting on %2, each at the time of its change.", rows, day);
      return say("staged %1 starting on %2, from each id's last change of that day.", rows, day);
    case StepKind::StageReopened:
      if (dataset.conventions.rewritesHistory())
        return say("staged %1: those valid on %2, open again, and those that had closed by then.", rows,
                   shortText(job.day - 1));
      return say("staged the %1 that were valid on %2, open again.", rows, shortText(job.day - 1));
    case StepKind::Overwrite: return overwriteReport(history, job, done);
    case StepKind::StageRepaired:
      return say("staged %1: the repaired ids' right rows, and the other ids' rows of the same partitions.", rows);
    case StepKind::Skip: return say("the job never ran, so that day's changes never reach the table.");
    case StepKind::Drop:
      if (job.rules.keepsStalePartitions())
        return say(
            "dropped nothing, by mistake: open partitions that received no rows stay, with rows that have closed.");
      if (job.kind == JobKind::Repair)
        return say("dropped %1 (%2) in which no row belongs.", partitionsText(done.partitions.size()), rows);
      return job.kind == JobKind::Daily ? dailyDropReport(history, job, done) : dropReport(job, done);
  }
  return {};
}

}  // namespace zl
