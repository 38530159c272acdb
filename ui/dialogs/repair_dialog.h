#pragma once

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "core/project/debugging.h"
#include "ui/state/task_runner.h"
#include "ui/widgets/finding_view.h"

namespace zl {

/// Previews a repair, and offers choices for what it leaves unresolved. Nothing changes until it is accepted.
class RepairDialog : public QDialog {
 public:
  RepairDialog(SharedWorkspace workspace, QWidget* parent);

  const SharedWorkspace& repaired() const { return repaired_; }

 private:
  void plan();
  void showPlan(Repair repair);
  void offerRemedies();
  void choose(Remedy remedy, bool wholeKind);

  SharedWorkspace workspace_;
  SharedWorkspace repaired_;
  std::vector<Choice> choices_;
  TaskRunner* planning_;

  QLabel* summary_;
  QTreeWidget* partitions_;
  QLabel* unresolvedTitle_;
  FindingView* unresolved_;
  QPushButton* settleOne_;
  QPushButton* settleAll_;
  QPushButton* forget_;
  QPushButton* apply_ = nullptr;
};

}  // namespace zl
