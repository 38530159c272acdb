#pragma once

#include <QPushButton>
#include <QStackedWidget>

#include "ui/state/task_runner.h"
#include "ui/widgets/drawer_page.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/row_view.h"

namespace zl {

/// What a corrected log changes, or how the table at the cursor differs from another step or another table.
class ComparePage : public DrawerPage {
  Q_OBJECT

 public:
  explicit ComparePage(AppState& state);

  void showLogs();
  void showTables();
  void showOtherTable();

 Q_SIGNALS:
  void correctionRequested();
  void rerunRequested();
  void exportRequested(const std::shared_ptr<const zl::RowList>& rows);

 private:
  void refresh() override;
  void showDiff(std::shared_ptr<const Diff> diff);
  void listRowsOf(int choice);
  QString summaryOf(const Diff& diff) const;

  AppState* state_;
  TaskRunner* comparing_;
  TaskRunner* listing_;
  /// The step that the table is compared with.
  std::optional<StepIndex> baseline_;
  std::optional<StepIndex> knownRerun_;
  std::shared_ptr<const Diff> diff_;

  QStackedWidget* pages_;
  QToolButton* logs_;
  QToolButton* tables_;
  QToolButton* other_;
  ElidedLabel* summary_;
  QPushButton* rerun_;
  QListWidget* partitions_;
  RowView* rows_;
};

}  // namespace zl
