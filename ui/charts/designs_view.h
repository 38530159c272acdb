#pragma once

#include <QWidget>
#include <functional>

#include "ui/state/app_state.h"

class QLabel;
class QTableWidget;

namespace zl {

/// One id's history kept in four ways, each asked what a value was on the as-of day.
class DesignsView : public QWidget {
 public:
  DesignsView(AppState& state, std::function<std::size_t()> column);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Column {
    QTableWidget* rows;
    QLabel* answer;
  };

  void refresh();

  AppState* state_;
  std::function<std::size_t()> column_;
  QLabel* question_;
  std::vector<Column> designs_;
};

}  // namespace zl
