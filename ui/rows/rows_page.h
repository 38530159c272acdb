#pragma once

#include "ui/state/task_runner.h"
#include "ui/widgets/drawer_page.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/row_view.h"
#include "ui/widgets/view_switch.h"

namespace zl {

/// The rows of the table, the staging table, the as-of snapshot or the log, as they stand at the cursor.
class RowsPage : public DrawerPage {
  Q_OBJECT

 public:
  explicit RowsPage(AppState& state);

  RowKind kind() const { return static_cast<RowKind>(kinds_->current()); }
  void setKind(RowKind kind);

 Q_SIGNALS:
  void exportRequested(const std::shared_ptr<const zl::RowList>& rows);

 private:
  void refresh() override;
  QString whyEmpty() const;

  AppState* state_;
  TaskRunner* runner_;
  RowView* view_;
  ElidedLabel* count_;
  ViewSwitch* kinds_;
};

}  // namespace zl
