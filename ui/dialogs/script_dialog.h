#pragma once

#include <QDialog>

#include "core/sql/script.h"
#include "ui/state/operations.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace zl {

class DayEdit;
class SqlView;

/// Chooses a script for the warehouse, and shows how it begins.
class ScriptDialog : public QDialog {
 public:
  ScriptDialog(const AppState& state, QWidget* parent);

  /// Writes it to the path that it is given, and says what it wrote.
  std::function<QString(const QString&, Progress&)> writer() const;

 private:
  ScriptRequest request() const;
  void preview();

  SharedWorkspace workspace_;
  TaskRunner* runner_;
  QComboBox* what_;
  DayEdit* from_;
  QComboBox* dialect_;
  QCheckBox* withData_;
  QLineEdit* table_;
  QLineEdit* log_;
  QLineEdit* dimension_;
  SqlView* text_;
  QPushButton* save_ = nullptr;
};

}  // namespace zl
