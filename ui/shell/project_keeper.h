#pragma once

#include <QLockFile>
#include <QTimer>

#include "core/project/file/project_file.h"
#include "ui/state/task_runner.h"

namespace zl {

class MainWindow;

/// Saves the open work as a project, and keeps a spare copy of unsaved work in case the program dies.
class ProjectKeeper : public QObject {
 public:
  explicit ProjectKeeper(MainWindow& window);
  ~ProjectKeeper() override;

  /// `then` runs once it is saved.
  void save(const std::function<void()>& then = {});
  void saveAs(const std::function<void()>& then = {});
  void askToOpen();
  /// Asks about the spare copy that a run which died has left, if there is one.
  void offerRecovery();

 private:
  Project current() const;
  void saveTo(const QString& path, const std::function<void()>& then);
  void adopt(const Project& project);
  void keepSpare();
  void dropSpare();

  MainWindow* window_;
  TaskRunner* saving_;
  std::unique_ptr<TaskRunner> sparing_;
  QTimer pause_;
  /// Empty until the work has a file.
  QString path_;
  QString spare_;
  std::unique_ptr<QLockFile> spareLock_;
};

}  // namespace zl
