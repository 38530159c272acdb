#pragma once

#include <QButtonGroup>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/project/row_list.h"
#include "ui/dialogs/day_edit.h"
#include "ui/state/operations.h"

namespace zl {

/// Asks what to export and where, and tells the row count first. It exports the table as it is at the cursor.
class ExportDialog : public QDialog {
 public:
  /// `shown` are the rows of a drawer, if the request came from one.
  ExportDialog(const AppState& state, std::shared_ptr<const RowList> shown, QWidget* parent);

  QString path() const;
  Operations::Writer writer() const;

 private:
  enum What : std::uint8_t { Snapshot, Table, Shown, RepairSql };

  void describe();
  void updateButton();

  SharedWorkspace workspace_;
  StepIndex cursor_;
  std::shared_ptr<const RowList> shown_;
  TaskRunner* counting_;
  QButtonGroup what_;
  DayEdit* day_;
  QLineEdit* path_;
  QLabel* count_;
  QPushButton* export_ = nullptr;
  /// Some key appears twice, which the user has to accept in so many words.
  bool doubled_ = false;
};

}  // namespace zl
