#pragma once

#include "ui/state/app_state.h"
#include "ui/widgets/drawer_page.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/sql_view.h"

namespace zl {

/// The current job's steps, and the current one's Hive SQL.
class StepPage : public DrawerPage {
  Q_OBJECT

 public:
  explicit StepPage(AppState& state);

 Q_SIGNALS:
  void stagedRowsRequested();

 private:
  void refresh() override;
  void resizeEvent(QResizeEvent* event) override;

  AppState* state_;
  QListWidget* steps_;
  SqlView* sql_;
  QLabel* mistakeTitle_;
  SqlView* correct_;
  QWidget* correctSide_;
  QToolButton* staged_;
  QToolButton* showCorrect_;
};

}  // namespace zl
