// What the main window does with files that are dropped on it.
#include <QDropEvent>
#include <QMimeData>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/shell/main_window.h"

namespace zl {

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!localPathsIn(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QStringList paths = localPathsIn(*event->mimeData());
  if (isProjectName(paths.value(0))) return operations_->open({.project = paths.front()});
  if (paths.value(0).endsWith(u".lesson", Qt::CaseInsensitive)) return guide_->start(paths.front());
  if (pages_->currentWidget() == import_) return import_->addFiles(paths);
  if (pages_->currentWidget() == model_ && !guide_->isActive()) return model_->addFiles(paths);
  operations_->runner().run([paths](Progress&) { return recogniseFiles(paths, {}); },
                            [this](const NamedFiles& files) { openDropped(files); });
}

void MainWindow::openDropped(const NamedFiles& dropped) {
  const auto count = [&](FileRole role) {
    return static_cast<std::size_t>(std::ranges::count(dropped, role, &NamedFile::role));
  };
  const bool isOpen = showsWorkbench();
  QStringList paths;
  for (const NamedFile& file : dropped) paths << file.path;
  if (count(FileRole::Changes) == dropped.size() && isOpen && state_->dataset().has(Role::Changes)) {
    return messages_->tell(MessageBar::Tone::Notice,
                           say("Is this a correction of the open log? To open it by itself, use Open."),
                           say("Load as a corrected log"), [this, paths] { operations_->loadCorrection(paths); });
  }
  const bool joinsTable = isOpen && count(FileRole::Table) == 0 && !state_->dataset().hasSource();
  const InputOptions base = joinsTable ? state_->workspace()->options : InputOptions();
  const bool isComplete = count(FileRole::Changes) + count(FileRole::Table) > 0;
  if (isComplete && std::max({count(FileRole::Table), count(FileRole::Dimension),
                              count(FileRole::Schema) + (base.schema ? 1 : 0)}) < 2)
    return operations_->open(withFiles(base, concatenated<NamedFiles>({filesOf(base), dropped})));
  askToOpen(base);
  import_->addFiles(paths);
}

}  // namespace zl
