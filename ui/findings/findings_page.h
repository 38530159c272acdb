#pragma once

#include <QPushButton>

#include "ui/state/auditor.h"
#include "ui/widgets/drawer_page.h"
#include "ui/widgets/finding_view.h"
#include "ui/widgets/parts.h"

namespace zl {

/// What is wrong with the table at the cursor, why, and what to do about it.
class FindingsPage : public DrawerPage {
  Q_OBJECT

 public:
  FindingsPage(AppState& state, Auditor& auditor);

 Q_SIGNALS:
  void replayRequested(const zl::Mistakes& mistakes);
  void rerunRequested();
  void repairRequested();
  void reportRequested();

 private:
  void refresh() override;
  void showGroups(std::vector<FindingGroup> groups);
  void listGroup(int choice);
  void updateVerdict();
  QStringList explanation(const TableFindings& found) const;
  void actOnCause();

  AppState* state_;
  Auditor* auditor_;
  TaskRunner* grouping_;
  TaskRunner* listing_;
  QTimer polling_;
  std::vector<FindingGroup> groups_;
  bool syncing_ = false;

  Grouping groupedBy_ = Grouping::ByKind;
  QLabel* verdict_;
  QPushButton* cause_;
  QWidget* lists_;
  QListWidget* groupList_;
  FindingView* findings_;
  QToolButton* rerun_;
  QToolButton* repair_;
  QToolButton* report_;
};

}  // namespace zl
