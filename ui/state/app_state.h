#pragma once

#include <QObject>
#include <optional>
#include <set>
#include <vector>

#include "core/audit/finding_groups.h"
#include "core/project/filter.h"
#include "core/project/sandbox.h"
#include "core/report/wording.h"

namespace zl {

/// A key, and perhaps one of its rows or changes.
struct Selection {
  KeyIndex key = 0;
  std::optional<Version> row;
  const Record* change = nullptr;
  /// The finding that led here.
  std::optional<Finding> finding;
};

/// The audit of the table after one step.
struct TableFindings : Verdict {
  StepIndex step = 0;
  std::vector<FindingGroup> byPartition;
};

/// What every pane shows: the workspace, the two clocks, the selection and the filter.
/// The cursor says which step has run; the as-of day says which day is being queried.
class AppState : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  bool isOpen() const { return workspace_ != nullptr; }
  const SharedWorkspace& workspace() const { return workspace_; }
  const Dataset& dataset() const { return *workspace_->dataset; }
  const History& history() const { return workspace_->history; }
  /// Starts afresh with other data.
  void open(SharedWorkspace workspace, StepIndex cursor);
  /// Moves on to a later form of the same data, keeping the view.
  void update(SharedWorkspace workspace, StepIndex cursor);

  /// For panes that were made after the workspace was opened.
  void announce() { Q_EMIT workspaceChanged(true); }

  StepIndex cursor() const { return cursor_; }
  const JobRun& job() const { return history().jobAt(cursor_); }
  bool atEnd() const { return cursor_ == history().lastStep(); }
  void seek(StepIndex step);
  const std::vector<std::uint32_t>& partitionSizes() const { return partitionSizes_; }

  /// It is the job's day until the user moves it.
  Day asOf() const;

  std::optional<Day> chosenAsOf() const { return asOf_; }
  void setAsOf(std::optional<Day> day);

  /// The partitions that the console's query read, until the cursor moves.
  const std::optional<std::set<PartitionId>>& queried() const { return queried_; }
  void setQueried(std::optional<std::set<PartitionId>> partitions);

  const std::optional<Selection>& selection() const { return selection_; }
  void select(std::optional<Selection> selection);
  /// The selected row as it is at the cursor. A later step may have closed it, or an earlier one reopened it.
  std::optional<RowId> selectedRow() const;

  /// Null until the first audit of this workspace is done. It may lag behind the cursor.
  const std::shared_ptr<const TableFindings>& findings() const { return findings_; }
  bool hasFindings() const { return findings_ && !findings_->audit->findings.empty(); }
  bool findingsAreCurrent() const { return findings_ && findings_->step == history().settledStep(cursor_); }
  void setFindings(std::shared_ptr<const TableFindings> findings);
  /// While a lesson asks what the audit would give away, there are no findings.
  bool hidesAudit() const { return hidesAudit_; }
  void hideAudit(bool hidden);
  /// Also clears a filter that would hide it.
  void selectFinding(const Finding& finding);

  const Filter& filter() const { return filter_; }
  void setFilter(const Filter& filter);
  void filterPartitions(std::optional<PartitionBlock> block) { setFilter({block, filter_.text}); }

  /// Pinned keys lead the lanes, and play stops after a job that changes one.
  const std::vector<KeyIndex>& pinned() const { return pinned_; }
  void togglePinned(KeyIndex key);
  const std::set<Day>& breakpoints() const { return breakpoints_; }
  void toggleBreakpoint(Day day);

 Q_SIGNALS:
  /// `fresh` unless it is the same data as before. No other signal follows, though anything may have changed.
  void workspaceChanged(bool fresh);
  void cursorChanged(zl::StepIndex from);
  void asOfChanged();
  /// The user moved the as-of line, rather than a job.
  void asOfChosen();
  void selectionChanged();
  void findingsChanged();
  void filterChanged();
  void marksChanged();
  void queriedChanged();
  void auditWanted();
  /// A pane asks for an edit of the log: one for the user to complete, or one to make as it is.
  void editProposed(const zl::LogEdit& edit);
  void editRequested(const zl::LogEdit& edit);

 private:
  void adopt(SharedWorkspace workspace, StepIndex cursor, bool fresh);

  SharedWorkspace workspace_;
  StepIndex cursor_ = 0;
  std::vector<std::uint32_t> partitionSizes_;
  std::optional<Day> asOf_;
  std::optional<Selection> selection_;
  std::shared_ptr<const TableFindings> findings_;
  std::optional<std::set<PartitionId>> queried_;
  bool hidesAudit_ = false;
  Filter filter_;
  std::vector<KeyIndex> pinned_;
  std::set<Day> breakpoints_;
};

}  // namespace zl
