#pragma once

#include <QDialog>

#include "core/project/generate.h"

class QDoubleSpinBox;
class QLineEdit;

namespace zl {

class GenerateDialog : public QDialog {
 public:
  explicit GenerateDialog(QWidget* parent);

  Recipe recipe() const;
  QString folder() const;

 private:
  QDoubleSpinBox* ids_;
  QDoubleSpinBox* days_;
  QDoubleSpinBox* changeRate_;
  QDoubleSpinBox* deleteRate_;
  QDoubleSpinBox* seed_;
  QLineEdit* folder_;
};

}  // namespace zl
