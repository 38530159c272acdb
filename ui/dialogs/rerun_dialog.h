#pragma once

#include <QDialog>

#include "ui/dialogs/day_edit.h"
#include "ui/state/app_state.h"

namespace zl {

/// Asks for the day to rerun from, and says what would run or why it cannot.
class RerunDialog : public QDialog {
 public:
  RerunDialog(const AppState& state, QWidget* parent);

  Day day() const { return from_->day(); }

 private:
  DayEdit* from_;
};

}  // namespace zl
