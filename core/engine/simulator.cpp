#include "core/engine/simulator.h"

#include <optional>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/day_index.h"
#include "core/engine/job_reading.h"
#include "core/engine/rules.h"
#include "core/engine/warehouse.h"

namespace zl {
namespace {

using Among = Warehouse::Among;

std::vector<StepKind> stepsOf(JobKind kind, bool rewritesHistory) {
  using enum StepKind;
  switch (kind) {
    case JobKind::Open: return {Open};
    case JobKind::Load: return {Load};
    case JobKind::Skipped: return {Skip};
    case JobKind::Repair: return {ClearStaging, StageRepaired, Overwrite, ClearStaging, Drop};
    case JobKind::Daily: return {ClearStaging, StageClosed, StageKept, StageOpened, Overwrite, ClearStaging, Drop};
    case JobKind::CloseOut:
      if (rewritesHistory)
        return {ClearStaging, StageClosed, StageKept, StageCarried, StageOpened, Overwrite, ClearStaging, Drop};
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
        conventions_(&dataset.conventions),
        warehouse_(history, dataset.conventions, dataset.keyCount()),
        indexes_(dataset.editions.size()) {}

  void run(const Job& job) {
    plan(job);
    switch (job.kind) {
      case JobKind::Open: return open();
      case JobKind::Load: return load();
      case JobKind::Daily: return daily();
      case JobKind::CloseOut: return closeOut();
      case JobKind::Rewind: return rewind();
      case JobKind::Repair: return repair();
      case JobKind::Skipped: return;
    }
  }

 private:
  void plan(const Job& job) {
    const Day reached = history_->jobs.empty() ? job.day : job_.through;
    job_ = {job};
    job_.through = job.kind == JobKind::Rewind ? job.day - 1 : std::max(reached, job.day);
    job_.firstRow = static_cast<RowId>(history_->rows.size());
    job_.firstStep = job_.writeStep = static_cast<StepIndex>(history_->steps.size());
    for (const StepKind kind : stepsOf(job.kind, conventions_->rewritesHistory())) {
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

  DayChanges changes() {
    const bool cutsInUtc = job_.rules.has(MistakeKind::WrongTimeZone);
    std::optional<DayIndex>& index = indexes_[job_.edition][cutsInUtc ? 1 : 0];
    if (!index) index.emplace(dataset_->editions[job_.edition], dataset_->loadedOn, cutsInUtc);
    return index->on(job_.day);
  }

  void open() {
    for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
      for (const Record* row : dataset_->stored.visit(key)) warehouse_.stage(job_.writeStep, key, row, row->interval());
    }
    warehouse_.overwrite(job_.writeStep);
  }

  void load() {
    const DayChanges rows = changes();
    for (std::size_t at = 0; at < rows.size(); ++at)
      warehouse_.stage(job_.writeStep, rows[at].key, &rows[at].last(), {job_.day});
    warehouse_.overwrite(job_.writeStep);
  }

  void prefetchAfter(const DayChanges& all, std::size_t at) const {
    if (at + 24 >= all.size()) return;
    warehouse_.prefetchKey(all[at + 24].key);
    prefetch(static_cast<const void*>(&all[at + 24].all().back()));
    prefetchRecord(&all[at + 16].last());
    warehouse_.prefetchRows(all[at + 16].key);
    warehouse_.prefetchValues(all[at + 8].key);
  }

  // The loops below are the statements' joins. With correct rules each runs at most once for a key.
  void daily() {
    const StepIndex closing = stepOf(StepKind::StageClosed);
    const StepIndex keeping = stepOf(StepKind::StageKept);
    const StepIndex opening = stepOf(StepKind::StageOpened);
    const Day earliest = earliestStartRead(job_);
    const Day closesOn = closingDay(job_, *conventions_);
    const bool compares = !job_.rules.has(MistakeKind::NoCompare);
    JobReading reading(*dataset_, job_);
    const DayChanges all = changes();
    for (std::size_t next = 0; next < all.size(); ++next) {
      prefetchAfter(all, next);
      const KeyIndex key = all[next].key;
      // Among instants, the day's first stretch meets the open rows as its last change would, and the others follow it.
      const auto stretches =
          conventions_->isInstant() ? reading.stretchesOf(all[next].all()) : std::span<const Stretch>();
      const Records lasts = stretches.empty() ? reading.lastOf(all[next].all()) : Records(&stretches.front().last, 1);
      const Interval first = stretches.empty() ? Interval{job_.day} : stretches.front().interval;
      const Moment end = stretches.empty() ? closesOn : first.start;
      absl::InlinedVector<bool, 8> matched(lasts.size(), false);
      const Warehouse::OpenRows rows = warehouse_.openRows(key);
      checkGrowth(rows.size(), lasts.size());
      for (const RowId row : rows) {
        const Version open = history_->version(row);
        if (open.interval.start.day() < earliest) continue;
        bool untouched = lasts.empty();
        for (std::size_t at = 0; at < lasts.size(); ++at) {
          const Effect effect = compares ? effectOn(*open.record, *lasts[at], dataset_->schema) : Effect::Closes;
          matched[at] = matched[at] || effect != Effect::Closes;
          if (effect == Effect::Closes) {
            warehouse_.stage(closing, key, open.record, {open.interval.start, end});
          } else if (!first.isOpen()) {
            warehouse_.stage(closing, key, lasts[at], {open.interval.start, first.end});
          } else if (effect == Effect::Overwrites || std::exchange(untouched, true)) {
            warehouse_.stage(keeping, key, lasts[at], open.interval);
          }
        }
        if (!untouched) warehouse_.leaveOut(row);
      }
      for (std::size_t at = 0; at < lasts.size(); ++at) {
        if (!matched[at] && !lasts[at]->isDelete()) warehouse_.stage(opening, key, lasts[at], first);
      }
      for (const Stretch& later : stretches.subspan(stretches.empty() ? 0 : 1)) {
        if (!later.last->isDelete()) warehouse_.stage(opening, key, later.last, later.interval);
      }
    }
    const auto isRead = holdsOpenRows({earliest, Day::open(1)});
    history_->steps[keeping].rows += warehouse_.stageUnchanged(amongRead(), isRead);
    overwriteAndDrop(amongRead(), isRead);
  }

  /// The partitions that a job replaces when it reads the open rows with these starts.
  Warehouse::PartitionTest holdsOpenRows(DayRange starts) const {
    return [starts, all = conventions_->rewritesHistory()](Partition partition) {
      return all || (partition.end == Day::open() &&
                     (partition.start == Partition::anyStart || starts.contains(partition.start)));
    };
  }
  Among amongRead() const { return conventions_->rewritesHistory() ? Among::All : Among::Open; }

  /// Tied changes multiply a key's rows, and day after day that would fill any memory.
  static void checkGrowth(std::size_t openRows, std::size_t lastChanges) {
    constexpr std::size_t mostRows = 100'000;
    if (lastChanges > 1 && openRows * lastChanges > mostRows)
      throw UserError(say("This mistake gives one id over %1 rows in one job. Make it on fewer days.", mostRows));
  }

  void closeOut() {
    const StepIndex closing = stepOf(StepKind::StageClosed);
    const StepIndex carrying = stepOf(StepKind::StageCarried);
    const StepIndex opening = stepOf(StepKind::StageOpened);
    const Day first = job_.day;
    const Day end = closingDay(job_, dataset_->conventions);
    const DayRange read{earliestStartRead(job_), first - 1};
    JobReading reading(*dataset_, job_);
    const bool carriesAnyone = !reading.carriesNobody();
    const DayChanges all = changes();
    std::size_t next = 0;
    for (KeyIndex key = 0; key < dataset_->keyCount(); ++key) {
      if (key + 16 < dataset_->keyCount()) warehouse_.prefetchRows(key + 16);
      const bool changed = next < all.size() && all[next].key == key;
      const bool carries = carriesAnyone && !(changed && reading.preventCarrying(all[next].all()));
      for (const RowId row : warehouse_.openRows(key)) {
        const Version open = history_->version(row);
        if (!read.contains(open.interval.start.day())) continue;
        warehouse_.stage(closing, key, open.record, {open.interval.start, end});
        if (conventions_->rewritesHistory()) warehouse_.leaveOut(row);
        if (carries) warehouse_.stage(carrying, key, open.record, {first});
      }
      if (!changed) continue;
      for (const Record* last : reading.lastOf(all[next].all())) {
        if (!last->isDelete() || job_.rules.isTutorial()) warehouse_.stage(opening, key, last, {first});
      }
      ++next;
    }
    if (conventions_->rewritesHistory())
      history_->steps[stepOf(StepKind::StageKept)].rows += warehouse_.stageUnchanged(Among::All, holdsOpenRows(read));
    overwriteAndDrop(amongRead(), holdsOpenRows(read));
  }

  void repair() {
    const StepIndex staging = stepOf(StepKind::StageRepaired);
    std::set<Partition> affected;
    std::vector<RowId> rows;
    std::optional<KeyIndex> key;
    for (const ListedRow& listed : *job_.repair) {
      if (std::exchange(key, listed.key) != listed.key) history_->tableRows(listed.key, job_.firstStep, rows);
      affected.insert(conventions_->partitionOf(listed.row));
      const auto isListed = [&](RowId id) {
        const Version row = history_->version(id);
        return row == listed.row && !row.hasLesserBookkeeping(listed.row) && !listed.row.hasLesserBookkeeping(row);
      };
      if (listed.side == Side::After) {
        warehouse_.stage(staging, listed.key, listed.row.record, listed.row.interval);
      } else if (const auto row = std::ranges::find_if(rows, isListed); row != rows.end()) {
        warehouse_.leaveOut(*row);
        rows.erase(row);
      }
    }
    const auto isAffected = [&](Partition partition) { return affected.contains(partition); };
    history_->steps[staging].rows += warehouse_.stageUnchanged(Among::All, isAffected);
    overwriteAndDrop(Among::All, isAffected);
  }

  void rewind() {
    const Day day = job_.day;
    const bool rebuilds = day <= dataset_->loadedOn;
    const StepIndex reopening = stepOf(StepKind::StageReopened);
    std::vector<RowId> rows;
    for (KeyIndex key = 0; key < dataset_->keyCount() && !rebuilds; ++key) {
      rows.clear();
      history_->forEachRow(key, [&](RowId row) {
        if (history_->rows[row].removed != never) return;
        const Interval interval = history_->version(row).interval;
        if (reopensOnRewind(interval, day)) rows.push_back(row);
        // Partitions by start never mix the rows that stay with those that go.
        const bool stays = interval.start < day && (interval.end < day || interval.end == Day::open());
        if (!stays && conventions_->partitionBy != PartitionBy::StartAndEnd) warehouse_.leaveOut(row);
      });
      reopen(reopening, key, rows);
    }
    if (!rebuilds)
      history_->steps[reopening].rows +=
          warehouse_.stageUnchanged(amongRead(), holdsOpenRows({Partition::anyStart, day - 1}));
    overwriteAndDrop(Among::All,
                     [&](Partition partition) { return rebuilds || partition.start >= day || partition.end >= day; });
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

  void overwriteAndDrop(Among among, const Warehouse::PartitionTest& replaced) {
    warehouse_.overwrite(job_.writeStep);
    // With no partitions, even an overwrite with no rows replaces the table.
    if (conventions_->partitionBy == PartitionBy::None) warehouse_.dropUnwritten(job_.writeStep, Among::All, replaced);
    if (job_.rules.has(MistakeKind::StaticOverwrite))
      warehouse_.dropUnwritten(job_.writeStep, Among::All, [](Partition) { return true; });
    history_->steps[job_.writeStep + 1].rows = history_->steps[job_.writeStep].rows;
    if (!job_.rules.keepsStalePartitions()) warehouse_.dropUnwritten(job_.lastStep, among, replaced);
  }

  const Dataset* dataset_;
  History* history_;
  const Conventions* conventions_;
  Warehouse warehouse_;
  std::vector<std::array<std::optional<DayIndex>, 2>> indexes_;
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
