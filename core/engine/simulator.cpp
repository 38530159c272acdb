#include "core/engine/simulator.h"

#include <optional>

#include "core/base/words.h"
#include "core/engine/day_index.h"
#include "core/engine/rules.h"
#include "core/engine/warehouse.h"

namespace zl {
namespace {

std::vector<StepKind> stepsOf(JobKind kind) {
  using enum StepKind;
  switch (kind) {
    case JobKind::Open: return {Open};
    case JobKind::Load: return {Load};
    case JobKind::Daily: return {ClearStaging, StageClosed, StageKept, StageOpened, Overwrite, ClearStaging, Drop};
    case JobKind::CloseOut:
      return {ClearStaging, StageClosed, StageCarried, StageOpened, Overwrite, ClearStaging, Drop};
    case JobKind::Rewind: return {ClearStaging, StageReopened, Overwrite, ClearStaging, Drop};
  }
  return {};
}

class Simulator {
 public:
  Simulator(const Dataset& dataset, History& history)
      : dataset_(&dataset),
        history_(&history),
        warehouse_(history, dataset.keyCount()),
        indexes_(dataset.editions.size()) {}

  void run(const Job& job) {
    plan(job);
    switch (job.kind) {
      case JobKind::Open: return open();
      case JobKind::Load: return load();
      case JobKind::Daily: return daily();
      case JobKind::CloseOut: return closeOut();
      case JobKind::Rewind: return rewind();
    }
  }

 private:
  void plan(const Job& job) {
    job_ = {job};
    job_.firstStep = job_.writeStep = static_cast<StepIndex>(history_->steps.size());
    for (const StepKind kind : stepsOf(job.kind)) {
      job_.lastStep = static_cast<StepIndex>(history_->steps.size());
      if (kind == StepKind::Overwrite) job_.writeStep = job_.lastStep;
      history_->steps.push_back({kind, static_cast<JobIndex>(history_->jobs.size()), 0, {}});
    }
    history_->jobs.push_back(job_);
  }

  StepIndex stepOf(StepKind kind) const {
    StepIndex step = job_.firstStep;
    while (history_->steps[step].kind != kind) ++step;
    return step;
  }

  std::span<const KeyChanges> changes() {
    std::optional<DayIndex>& index = indexes_[job_.edition];
    if (!index) index.emplace(dataset_->editions[job_.edition], dataset_->loadedOn);
    return index->on(job_.day);
  }

  void open() {
    for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
      for (const Record* row : dataset_->stored.visit(key)) warehouse_.stage(job_.writeStep, key, row, row->interval);
    }
    warehouse_.overwrite(job_.writeStep);
  }

  void load() {
    for (const KeyChanges& row : changes()) warehouse_.stage(job_.writeStep, row.key, &row.last(), {job_.day});
    warehouse_.overwrite(job_.writeStep);
  }

  void prefetchFor(std::span<const KeyChanges> ahead) const {
    if (ahead.size() <= 24) return;
    warehouse_.prefetchKey(ahead[24].key);
    prefetch(ahead[24].first + ahead[24].count - 1);
    prefetchRecord(&ahead[16].last());
    warehouse_.prefetchRows(ahead[16].key);
    warehouse_.prefetchValues(ahead[8].key);
  }

  void daily() {
    const StepIndex closing = stepOf(StepKind::StageClosed);
    const StepIndex keeping = stepOf(StepKind::StageKept);
    const StepIndex opening = stepOf(StepKind::StageOpened);
    for (std::span rest = changes(); !rest.empty(); rest = rest.subspan(1)) {
      prefetchFor(rest);
      const KeyIndex key = rest.front().key;
      const Record& change = rest.front().last();
      bool staysOpen = false;
      for (const RowId row : warehouse_.openRows(key)) {
        const Version open = history_->version(row);
        const Effect effect = effectOn(*open.record, change, dataset_->schema);
        staysOpen = staysOpen || effect != Effect::Closes;
        if (effect != Effect::None) warehouse_.leaveOut(row);
        if (effect == Effect::Overwrites) warehouse_.stage(keeping, key, &change, open.interval);
        if (effect == Effect::Closes) warehouse_.stage(closing, key, open.record, {open.interval.start, job_.day});
      }
      if (!staysOpen && !change.isDelete()) warehouse_.stage(opening, key, &change, {job_.day});
    }
    const auto isOpen = [](Partition partition) { return partition.end == Day::open(); };
    history_->steps[keeping].rows += warehouse_.stageUnchanged(isOpen);
    overwriteAndDrop(isOpen);
  }

  void closeOut() {
    const StepIndex closing = stepOf(StepKind::StageClosed);
    const StepIndex carrying = stepOf(StepKind::StageCarried);
    const StepIndex opening = stepOf(StepKind::StageOpened);
    const Day first = job_.day;
    std::span rest = changes();
    for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
      if (key + 16 < dataset_->keyCount()) warehouse_.prefetchRows(key + 16);
      const bool changed = !rest.empty() && rest.front().key == key;
      for (const RowId row : warehouse_.openRows(key)) {
        const Version open = history_->version(row);
        if (open.interval.start >= first) continue;
        warehouse_.stage(closing, key, open.record, {open.interval.start, first});
        if (!changed) warehouse_.stage(carrying, key, open.record, {first});
      }
      if (!changed) continue;
      if (!rest.front().last().isDelete()) warehouse_.stage(opening, key, &rest.front().last(), {first});
      rest = rest.subspan(1);
    }
    overwriteAndDrop([&](Partition partition) { return partition.end == Day::open() && partition.start < first; });
  }

  void rewind() {
    const Day day = job_.day;
    const bool rebuilds = day <= dataset_->loadedOn;
    const StepIndex reopening = stepOf(StepKind::StageReopened);
    std::vector<RowId> rows;
    for (KeyIndex key = 0; key < dataset_->keyCount() && !rebuilds; ++key) {
      rows.clear();
      history_->forEachRow(key, [&](RowId row) {
        const Interval interval = history_->version(row).interval;
        if (history_->rows[row].removed == never && interval.start < day && interval.end >= day) rows.push_back(row);
      });
      reopen(reopening, key, rows);
    }
    history_->steps[reopening].rows += warehouse_.stageUnchanged(
        [&](Partition partition) { return !rebuilds && partition.end == Day::open() && partition.start < day; });
    overwriteAndDrop([&](Partition partition) { return rebuilds || partition.start >= day || partition.end >= day; });
  }

  /// Of rows with equal values and start, one is left: one that is open already, if there is one.
  void reopen(StepIndex step, KeyIndex key, std::vector<RowId>& rows) {
    const auto isOpen = [&](RowId row) { return history_->version(row).interval.end == Day::open(); };
    const auto reopened = [&](RowId row) {
      return Version{history_->rows[row].record, {history_->version(row).interval.start}};
    };
    std::ranges::sort(rows, [&](RowId a, RowId b) {
      return reopened(a) == reopened(b) ? isOpen(a) > isOpen(b) : reopened(a) < reopened(b);
    });
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const Version version = reopened(rows[at]);
      const bool repeats = at > 0 && version == reopened(rows[at - 1]);
      if (repeats && isOpen(rows[at])) warehouse_.leaveOut(rows[at]);
      if (!repeats && !isOpen(rows[at])) warehouse_.stage(step, key, version.record, version.interval);
    }
  }

  void overwriteAndDrop(const Warehouse::PartitionTest& replaced) {
    warehouse_.overwrite(job_.writeStep);
    history_->steps[job_.writeStep + 1].rows = history_->steps[job_.writeStep].rows;
    warehouse_.dropUnwritten(job_.lastStep, replaced);
  }

  const Dataset* dataset_;
  History* history_;
  Warehouse warehouse_;
  std::vector<std::optional<DayIndex>> indexes_;
  JobRun job_;
};

/// More than sound jobs write, so that the store is never copied to grow. Room that is not used costs nothing.
std::size_t roomForRows(const Dataset& dataset, const Schedule& schedule) {
  std::size_t rows = dataset.stored.records.size();
  for (const Job& job : schedule) {
    if (job.kind == JobKind::Load || job.kind == JobKind::Rewind) rows += 2 * dataset.editions[job.edition].changeCount;
    if (job.kind != JobKind::Daily) rows += 2 * dataset.keyCount();
  }
  return std::min<std::size_t>(rows, std::size_t{1} << 28);
}

}  // namespace

History simulate(const Dataset& dataset, const Schedule& schedule, Progress& progress) {
  progress.begin(say("Running the jobs"));
  History history;
  history.rows.reserve(roomForRows(dataset, schedule));
  Simulator simulator(dataset, history);
  for (const Job& job : schedule) {
    progress.report(history.jobs.size(), schedule.size());
    simulator.run(job);
  }
  return history;
}

}  // namespace zl
