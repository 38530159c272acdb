#pragma once

#include <QDialog>

#include "core/project/sandbox.h"

class QComboBox;
class QLineEdit;
class QTimeEdit;

namespace zl {

class DayEdit;

/// One change of the log, to add or to rewrite.
class ChangeDialog : public QDialog {
 public:
  ChangeDialog(const Dataset& dataset, const LogEdit& proposed, QWidget* parent);

  LogEdit edit() const;

 private:
  QWidget* valueFields(const Schema& schema);

  std::optional<ChangeDraft> removed_;
  ChangeDraft proposed_;
  QComboBox* type_;
  DayEdit* day_;
  QTimeEdit* time_;
  std::vector<QLineEdit*> values_;
};

}  // namespace zl
