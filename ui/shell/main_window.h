#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/dialogs/export_dialog.h"
#include "ui/import/import_page.h"
#include "ui/model/model_page.h"
#include "ui/shell/message_bar.h"
#include "ui/shell/project_keeper.h"
#include "ui/shell/tool_bar.h"
#include "ui/shell/workbench.h"
#include "ui/start/start_page.h"
#include "ui/state/lesson_guide.h"
#include "ui/state/operations.h"
#include "ui/state/player.h"
#include "ui/state/scratch_folder.h"

namespace zl {

class Commands;

/// Wires the panes, the dialogs and the operations together.
class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  AppState& state() { return *state_; }
  Operations& operations() { return *operations_; }
  Auditor& auditor() { return *auditor_; }
  Player& player() { return *player_; }
  LessonGuide& guide() { return *guide_; }
  ProjectKeeper& keeper() { return *keeper_; }
  /// These three last until the language or the size of the type changes.
  MessageBar& messages() { return *messages_; }
  Workbench& workbench() { return *workbench_; }
  ToolBar& toolBar() { return *toolBar_; }

  void openSample(const Sample& sample, const std::optional<QString>& at = std::nullopt);
  /// Shows the import page with the user's current files, if any.
  void askToReopen();
  void showStartPage(bool shown) { showPage(shown ? static_cast<QWidget*>(start_) : workbench_); }
  bool showsStartPage() const { return pages_->currentWidget() == start_; }
  bool showsWorkbench() const { return pages_->currentWidget() == workbench_; }
  void showModel();
  QString scratchPath(const QString& name) { return scratch_.newPath(name); }
  void setDark(bool dark);
  void speak(const QString& name);
  /// Full screen, with large type.
  bool isPresenting() const { return isPresenting_; }
  void setPresenting(bool presenting);
  void tellNotices(const QStringList& notices);

  void askToOpen(const InputOptions& options = {});
  void paste();
  /// A sample offers its own corrected log, in a menu at `where`.
  void askForCorrection(QPoint where);
  void askToRerun();
  void askForLesson();
  void askForScript();
  void askToGenerate();
  void askToExport(std::shared_ptr<const RowList> shown = nullptr);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void showPage(QWidget* page);
  void openDropped(const NamedFiles& dropped);
  void build();
  /// Widgets take their words and sizes when they are made, and the state lives outside them.
  void rebuildAfter(const std::function<void()>& change);
  void showOpened();
  void showLessonPage();
  void askToExportResult(const std::shared_ptr<const QueryResult>& result);
  void updateStatus();

  AppState* state_;
  Operations* operations_;
  Auditor* auditor_;
  Player* player_;
  LessonGuide* guide_;
  ProjectKeeper* keeper_ = nullptr;
  ToolBar* toolBar_ = nullptr;
  MessageBar* messages_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  StartPage* start_ = nullptr;
  ImportPage* import_ = nullptr;
  ModelPage* model_ = nullptr;
  Workbench* workbench_ = nullptr;
  ElidedLabel* status_ = nullptr;
  Commands* commands_ = nullptr;
  ScratchFolder scratch_;
  ModelDrafts drafts_;
  ExportDialog::Habits exportHabits_;
  bool isPresenting_ = false;
  /// A sample's story may begin with its corrected log.
  std::optional<QString> correctionToLoad_;
};

}  // namespace zl
