#pragma once

#include "core/sql/console/console.h"
#include "ui/state/app_state.h"
#include "ui/state/task_runner.h"
#include "ui/widgets/drawer_page.h"

class QLabel;
class QMenu;
class QTableView;
class QToolButton;

namespace zl {

class ResultModel;
class SqlView;

/// SQL over the tables as they are at the cursor.
class ConsolePage : public DrawerPage {
  Q_OBJECT

 public:
  explicit ConsolePage(AppState& state);

  void remember(QJsonObject& view) const;
  void recall(const QJsonObject& view);

 Q_SIGNALS:
  void exportRequested(const std::shared_ptr<const zl::QueryResult>& result);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void refresh() override;
  void fillQueryMenu(QMenu& menu);
  void runTyped();
  void run();
  void tell(const QString& text, const char* role = "muted");
  void revealRow(int row);

  AppState* state_;
  TaskRunner* runner_;
  TaskRunner* finding_;
  SqlView* editor_;
  ResultModel* model_;
  QTableView* results_;
  QLabel* status_;
  QToolButton* run_;
  QToolButton* pin_;
  QToolButton* export_;
  /// What was last run, which a pin runs again.
  QString query_;
};

}  // namespace zl
