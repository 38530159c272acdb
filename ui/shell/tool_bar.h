#pragma once

#include <QAction>
#include <QLineEdit>
#include <QToolButton>
#include <vector>

#include "ui/state/app_state.h"

namespace zl {

/// Buttons and the search field. When the window is narrow, buttons give up their text, the least important first.
class ToolBar : public QWidget {
 public:
  explicit ToolBar(AppState& state);

  /// Buttons with a lower `importance` lose their text sooner.
  void add(QAction* action, int importance, const char* role = "button");
  void addGap();
  void addSearch();
  /// A chip that counts the findings.
  void addVerdict(const std::function<void()>& clicked);
  void focusSearch();
  /// Where a menu for this action belongs.
  QPoint below(const QAction* action) const;

  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit();

  AppState* state_;
  QLineEdit* search_;
  std::vector<std::pair<int, QToolButton*>> buttons_;
};

}  // namespace zl
