#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

#include "ui/import/file_list.h"
#include "ui/import/log_tables.h"
#include "ui/import/option_form.h"
#include "ui/import/preview_table.h"
#include "ui/state/scratch_folder.h"
#include "ui/state/task_runner.h"

namespace zl {

/// Files, their roles and the options, beside what the real reader makes of them.
class ImportPage : public QWidget {
  Q_OBJECT

 public:
  explicit ImportPage(ScratchFolder& scratch);

  const InputOptions& options() const { return options_; }

  void start(const InputOptions& options);
  void addFiles(const QStringList& paths);
  /// Takes the clipboard's files, or its text as one more file.
  void paste();

 Q_SIGNALS:
  /// `dataset` is what the options give, if it has been read already.
  void openRequested(const zl::InputOptions& options, const std::shared_ptr<zl::Dataset>& dataset);
  void cancelled();

 protected:
  void hideEvent(QHideEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* sidePanel();
  QWidget* mainPanel();
  void refresh();
  void preview();
  void check();
  void report(const QString& text, const char* tone);

  InputOptions options_;
  std::shared_ptr<Dataset> checked_;
  ScratchFolder* scratch_;

  TaskRunner* recognising_;
  TaskRunner* previewing_;
  TaskRunner* checking_;
  FileList* files_;
  QScrollArea* fileArea_;
  OptionForm* form_;
  QStackedWidget* pages_;
  QLabel* about_;
  LogTables* logTables_;
  PreviewTable* table_;
  QPlainTextEdit* report_;
  QLineEdit* command_;
  QPushButton* open_;
};

}  // namespace zl
