#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/import/import_page.h"
#include "ui/shell/message_bar.h"
#include "ui/shell/tool_bar.h"
#include "ui/shell/workbench.h"
#include "ui/start/start_page.h"
#include "ui/state/operations.h"
#include "ui/state/player.h"

namespace zl {

/// Wires the panes, the dialogs and the operations together.
class MainWindow : public QMainWindow {
 public:
  MainWindow();

  AppState& state() { return *state_; }
  Operations& operations() { return *operations_; }
  Auditor& auditor() { return *auditor_; }
  Player& player() { return *player_; }
  Workbench& workbench() { return *workbench_; }
  ToolBar& toolBar() { return *toolBar_; }

  void openSample(const Sample& sample, const std::optional<QString>& at = std::nullopt);
  /// Shows the import page with the user's current files, if any.
  void askToReopen();
  void showStartPage(bool shown) { showPage(shown ? static_cast<QWidget*>(start_) : workbench_); }
  bool showsWorkbench() const { return pages_->currentWidget() == workbench_; }
  void setDark(bool dark);

  void askToOpen(const InputOptions& options = {});
  void paste();
  /// A sample offers its own corrected log, in a menu at `where`.
  void askForCorrection(QPoint where);
  void askToRerun();
  void askToExport(std::shared_ptr<const RowList> shown = nullptr);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void showPage(QWidget* page);
  void openDropped(const NamedFiles& dropped);
  void reportOutcomes();
  void showOpened();
  void tellNotices(const QStringList& notices);
  void updateStatus();

  AppState* state_;
  Operations* operations_;
  Auditor* auditor_;
  Player* player_;
  ToolBar* toolBar_;
  MessageBar* messages_;
  QStackedWidget* pages_;
  StartPage* start_;
  ImportPage* import_;
  Workbench* workbench_;
  ElidedLabel* status_;
  /// A sample's story may begin with its corrected log.
  std::optional<QString> correctionToLoad_;
};

}  // namespace zl
