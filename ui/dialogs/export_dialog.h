#pragma once

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QTimeEdit>

#include "core/io/write/table_output.h"
#include "core/project/row_list.h"
#include "ui/dialogs/day_edit.h"
#include "ui/state/operations.h"

namespace zl {

/// Asks what to export, in which format and where, and tells the row count first. It exports the table as it is at
/// the cursor, except that a stored table's snapshots are corrected from its source.
class ExportDialog : public QDialog {
 public:
  /// What one export leaves for the next of the same data.
  struct Habits {
    Format format = Format::Csv;
    QString folder = QDir::currentPath();
    /// The snapshot's day, for as long as the as-of line stays where it was.
    std::optional<Day> asOf;
    Day day;
  };

  /// `shown` are the rows of a drawer, if the request came from one.
  ExportDialog(const AppState& state, std::shared_ptr<const RowList> shown, bool suggestsLog, Habits habits,
               QWidget* parent);

  Habits habits() const { return {format(), QFileInfo(QDir::cleanPath(path())).path(), habits_.asOf, day_->day()}; }
  QString path() const;
  bool writesLog() const { return what_.checkedId() == Log; }
  Operations::Writer writer() const;

 private:
  enum What : std::uint8_t { Snapshot, Snapshots, Table, Log, Findings, Shown, RepairSql };
  /// All that the dialog says, for a worker to keep.
  struct Request;

  QLayout* choices(const AppState& state);
  Request request() const;
  Format format() const { return static_cast<Format>(format_->currentIndex()); }
  bool writesSnapshots() const { return what_.checkedId() <= Snapshots; }
  void nameFile();
  void describe();
  void updateButton();

  SharedWorkspace workspace_;
  StepIndex cursor_;
  std::shared_ptr<const RowList> shown_;
  std::shared_ptr<const Audit> audit_;
  Habits habits_;
  TaskRunner* counting_;
  QButtonGroup what_;
  DayEdit* day_;
  QTimeEdit* time_;
  DayEdit* firstDay_;
  DayEdit* lastDay_;
  QComboBox* layout_;
  QComboBox* endDate_;
  QLineEdit* openEnd_;
  QCheckBox* repairFirst_;
  QComboBox* format_;
  QLineEdit* path_;
  QLabel* count_;
  QPushButton* export_ = nullptr;
  /// Some key appears twice, which the user has to accept in so many words.
  bool doubled_ = false;
  bool isPossible_ = true;
};

}  // namespace zl
