#pragma once

#include <QWidget>

#include "ui/state/app_state.h"

namespace zl {

/// One sentence on what the current step did. Its height is fixed, so that the panes below never jump.
class Caption : public QWidget {
 public:
  explicit Caption(const AppState& state);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString heading_;
  QString report_;
};

}  // namespace zl
