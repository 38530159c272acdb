// The dialogs that the main window opens, and what follows when they are accepted.
#include <QDir>
#include <QMenu>

#include "core/base/words.h"
#include "core/project/exports.h"
#include "ui/dialogs/file_choice.h"
#include "ui/dialogs/generate_dialog.h"
#include "ui/dialogs/present.h"
#include "ui/dialogs/rerun_dialog.h"
#include "ui/dialogs/script_dialog.h"
#include "ui/shell/main_window.h"

namespace zl {

void MainWindow::askForLesson() {
  chooseInputs(this, say("Open a lesson"), false, [this](const QStringList& paths) { guide_->start(paths.front()); });
}

void MainWindow::askForScript() {
  present(new ScriptDialog(*state_, this), [this](const ScriptDialog& dialog) {
    chooseOutput(this, QDir::current().filePath("user_link.sql"), true,
                 [this, write = dialog.writer()](const QString& path) {
                   operations_->exportTo(path, std::bind_front(write, path));
                 });
  });
}

void MainWindow::askToExportResult(const std::shared_ptr<const QueryResult>& result) {
  chooseOutput(this, QDir::current().filePath("result.csv"), true, [this, result](const QString& path) {
    operations_->exportTo(path, [result, path, options = state_->workspace()->options](Progress& progress) {
      return rowsText(TableOutput(path, chooseFormat(path, {}), options.allPaths())
                          .write(streamOf(result), writeContextOf(options, progress)));
    });
  });
}

void MainWindow::askToGenerate() {
  present(new GenerateDialog(this),
          [this](const GenerateDialog& dialog) { operations_->generate(dialog.recipe(), dialog.folder()); });
}

void MainWindow::askForCorrection(QPoint where) {
  const auto chooseFile = [this] {
    chooseInputs(this, say("Corrected log"), true,
                 [this](const QStringList& paths) { operations_->loadCorrection(paths); });
  };
  const std::optional<QString> shipped = sampleCorrection(state_->workspace()->options);
  if (!shipped) return chooseFile();
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(say("The sample's corrected log"), [this, path = *shipped] { operations_->loadCorrection({path}); });
  menu->addAction(say("A file…"), chooseFile);
  menu->popup(where);
}

void MainWindow::askToRerun() {
  player_->pause();
  present(new RerunDialog(*state_, this), [this](const RerunDialog& dialog) { operations_->rerun(dialog.day()); });
}

void MainWindow::askToExport(std::shared_ptr<const RowList> shown) {
  // Whoever exports while a rerun or a repair is playing wants its result.
  if (player_->isPlaying() && state_->history().jobs.back().run > 0 && !shown)
    state_->seek(state_->history().lastStep());
  player_->pause();
  present(new ExportDialog(*state_, std::move(shown), operations_->hasUnexportedEdits(), exportHabits_, this),
          [this](const ExportDialog& dialog) {
            exportHabits_ = dialog.habits();
            operations_->exportTo(dialog.path(), dialog.writer(), dialog.writesLog());
          });
}

}  // namespace zl
