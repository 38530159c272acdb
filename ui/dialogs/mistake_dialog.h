#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QListWidget>
#include <QRadioButton>

#include "ui/dialogs/day_edit.h"
#include "ui/state/app_state.h"

namespace zl {

/// Picks a mistake and its days.
class MistakeDialog : public QDialog {
 public:
  MistakeDialog(const AppState& state, QWidget* parent);

  /// With those already made, if the user keeps them.
  Mistakes mistakes() const;

 private:
  Mistake chosen() const;

  SharedWorkspace workspace_;
  QListWidget* kinds_;
  QRadioButton* always_;
  DayEdit* day_;
  QCheckBox* keep_;
};

}  // namespace zl
