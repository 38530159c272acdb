#pragma once

#include <QTimer>
#include <QWidget>

#include "core/project/model_sketch.h"
#include "ui/state/task_runner.h"

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QTableWidget;

namespace zl {

class ModelDiagram;
class TaskForm;
class ViewSwitch;

/// A task of each kind, and the one in view. It outlives the page.
struct ModelDrafts {
  std::array<ModelTask, allModelTasks.size()> tasks;
  std::size_t current = 1;
};

/// Keys, flatten, split and roll-up: the task, its tables and joins, and the result as it would be written.
class ModelPage : public QWidget {
  Q_OBJECT

 public:
  explicit ModelPage(ModelDrafts& drafts);

  void edit();
  /// A lesson's task, with no form. `box` names the table to show first.
  void present(const ModelTask& task, const QString& box, bool hidesResults);
  /// Starts afresh with this as the table.
  void useTable(const InputOptions& table);
  /// Each goes to the first field for a file that is free.
  void addFiles(const QStringList& paths);

 Q_SIGNALS:
  void closed();
  void openTableWanted();
  void inputChosen(const zl::InputOptions& options);
  void resultChosen(const zl::ModelTable& table);
  void exportRequested(const zl::ModelTask& task);

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  QWidget* sidePanel();
  QWidget* lowerPanel();
  void setTask(const ModelTask& task);
  void sketch();
  void run();
  void compare();
  void showBoxes();
  void showRowsOf(std::size_t number);
  void report(const QString& text, const char* role = "muted");
  void showComparison(QWidget* view);
  void openChosen();

  ModelDrafts* drafts_;
  bool isInLesson_ = false;
  bool hidesResults_ = false;
  QString wantedBox_;
  ModelSketch sketch_;
  std::shared_ptr<const ModelOutcome> outcome_;
  std::size_t chosen_ = 0;
  QTimer typing_;
  TaskRunner* runner_;
  TaskRunner* measuring_;
  ViewSwitch* kinds_;
  TaskForm* form_;
  QWidget* side_ = nullptr;
  ModelDiagram* diagram_;
  QLabel* shownTitle_;
  QTableWidget* rows_;
  QLabel* report_;
  QBoxLayout* comparison_ = nullptr;
  QLineEdit* command_;
  QPushButton* timeline_;
  QPushButton* export_;
  QPushButton* close_;
};

}  // namespace zl
