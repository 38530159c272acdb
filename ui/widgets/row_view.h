#pragma once

#include <QTableView>

#include "ui/state/app_state.h"
#include "ui/widgets/row_model.h"

namespace zl {

/// A table of rows that shares the window's selection. Ctrl+C copies the selected rows as CSV.
class RowView : public QTableView {
 public:
  RowView(AppState& state, const QString& name);

  const std::shared_ptr<const RowList>& list() const { return model_->list(); }
  void setList(std::shared_ptr<const RowList> list, const QString& whenEmpty = {});
  void copy() const;

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  bool showsCurrentWorkspace() const { return list() && list()->workspace() == state_->workspace(); }
  void revealSelection();

  AppState* state_;
  RowModel* model_;
  QString whenEmpty_;
  bool syncing_ = false;
};

}  // namespace zl
