#include "ui/state/app_state.h"

#include "ui/state/task_runner.h"

namespace zl {
namespace {

/// Few keys come or go at once, so it looks outwards from where the key was.
std::optional<KeyIndex> findAgain(KeyIndex key, const Dataset& before, const Dataset& after) {
  const std::size_t reach =
      std::max(before.keyCount(), after.keyCount()) - std::min(before.keyCount(), after.keyCount()) + 100;
  for (std::size_t distance = 0; distance <= reach; ++distance) {
    for (const std::size_t at : {key + distance, key - distance}) {
      if (at < after.keyCount() && after.schema.sameKey(before.keys[key]->image(), after.keys[at]->image()))
        return static_cast<KeyIndex>(at);
    }
  }
  return std::nullopt;
}

}  // namespace

void AppState::open(SharedWorkspace workspace, StepIndex cursor) {
  asOf_.reset();
  selection_.reset();
  filter_ = {};
  pinned_.clear();
  breakpoints_.clear();
  adopt(std::move(workspace), cursor, true);
}

void AppState::update(SharedWorkspace workspace, StepIndex cursor) {
  const auto again = [&](KeyIndex key) { return findAgain(key, dataset(), *workspace->dataset); };
  for (const KeyIndex key : std::exchange(pinned_, {})) {
    if (const auto moved = again(key)) pinned_.push_back(*moved);
  }
  if (const std::optional<Selection> was = std::exchange(selection_, std::nullopt)) {
    // The records of edits go when their file is replaced.
    const auto lasts = [&](const Record* record) {
      return record && std::ranges::count(workspace->dataset->files, dataset().files[record->file]) > 0;
    };
    if (const auto moved = again(was->key))
      selection_ = {*moved, was->row && lasts(was->row->record) ? was->row : std::nullopt,
                    lasts(was->change) ? was->change : nullptr};
  }
  adopt(std::move(workspace), cursor, false);
}

void AppState::adopt(SharedWorkspace workspace, StepIndex cursor, bool fresh) {
  SharedWorkspace previous = std::exchange(workspace_, std::move(workspace));
  releaseInBackground(std::exchange(findings_, nullptr));
  cursor_ = std::min(cursor, history().lastStep());
  partitionSizes_ = history().partitionSizes(cursor_);
  queried_.reset();
  Q_EMIT workspaceChanged(fresh);
  releaseInBackground(std::move(previous));
}

void AppState::seek(StepIndex step) {
  step = std::min(step, history().lastStep());
  if (step == cursor_) return;
  const Day asOfBefore = asOf();
  const StepIndex from = std::exchange(cursor_, step);
  partitionSizes_ = history().partitionSizes(cursor_);
  queried_.reset();
  Q_EMIT cursorChanged(from);
  if (asOf() != asOfBefore) Q_EMIT asOfChanged();
}

Day AppState::asOf() const { return asOf_.value_or(job().kind == JobKind::Rewind ? job().day - 1 : job().day); }

void AppState::setAsOf(std::optional<Day> day) {
  if (day) day = std::clamp(*day, workspace_->days().first, workspace_->days().last);
  if (std::exchange(asOf_, day) != day) Q_EMIT asOfChanged();
  if (day) Q_EMIT asOfChosen();
}

void AppState::setQueried(std::optional<std::set<PartitionId>> partitions) {
  if (std::exchange(queried_, std::move(partitions)) != queried_) Q_EMIT queriedChanged();
}

void AppState::select(std::optional<Selection> selection) {
  selection_ = selection;
  Q_EMIT selectionChanged();
}

std::optional<RowId> AppState::selectedRow() const {
  if (!selection_ || !selection_->row) return std::nullopt;
  if (selection_->finding && !selection_->finding->isInTable()) return std::nullopt;
  const Version wanted = *selection_->row;
  std::vector<RowId> rows;
  history().tableRows(selection_->key, cursor_, rows);
  std::optional<RowId> found;
  for (const RowId row : rows) {
    const Version version = history().version(row);
    if (version == wanted) return row;
    if (version.interval.start == wanted.interval.start && !found) found = row;
  }
  return found;
}

void AppState::setFindings(std::shared_ptr<const TableFindings> findings) {
  releaseInBackground(std::exchange(findings_, std::move(findings)));
  Q_EMIT findingsChanged();
}

void AppState::hideAudit(bool hidden) {
  if (std::exchange(hidesAudit_, hidden) && !hidden) Q_EMIT auditWanted();
}

void AppState::selectFinding(const Finding& finding) {
  if (!filter_.admits(finding.row, dataset().conventions) || !TextSearch(dataset(), filter_.text).matches(finding.key))
    setFilter({});
  select(Selection{finding.key, finding.row, nullptr, finding});
}

void AppState::setFilter(const Filter& filter) {
  if (filter_ == filter) return;
  filter_ = filter;
  Q_EMIT filterChanged();
}

void AppState::togglePinned(KeyIndex key) {
  if (std::erase(pinned_, key) == 0) pinned_.push_back(key);
  Q_EMIT marksChanged();
}

void AppState::toggleBreakpoint(Day day) {
  if (breakpoints_.erase(day) == 0) breakpoints_.insert(day);
  Q_EMIT marksChanged();
}

}  // namespace zl
