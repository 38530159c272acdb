#include "ui/shell/project_keeper.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/shell/main_window.h"
#include "ui/start/recent_inputs.h"
#include "ui/state/saved_view.h"

namespace zl {
namespace {

using Tone = MessageBar::Tone;

QDir spareFolder() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"; }

/// Null if a running program holds it.
std::unique_ptr<QLockFile> lockOf(const QString& spare) {
  auto lock = std::make_unique<QLockFile>(spare + ".lock");
  lock->setStaleLockTime(0);
  return lock->tryLock() ? std::move(lock) : nullptr;
}

}  // namespace

ProjectKeeper::ProjectKeeper(MainWindow& window) : QObject(&window), window_(&window), saving_(new TaskRunner(this)) {
  pause_.setSingleShot(true);
  pause_.setInterval(1000);
  connect(&pause_, &QTimer::timeout, this, &ProjectKeeper::keepSpare);
  connect(&window.state(), &AppState::workspaceChanged, &pause_, qOverload<>(&QTimer::start));
  connect(&window.operations(), &Operations::exported, &pause_, qOverload<>(&QTimer::start));
  connect(&window.operations(), &Operations::started, this, [this] { path_.clear(); });
  connect(&window.operations(), &Operations::projectOpened, this, &ProjectKeeper::adopt);
  connect(saving_, &TaskRunner::failed, this,
          [this](const QString& message) { window_->messages().tell(Tone::Error, message); });
}

ProjectKeeper::~ProjectKeeper() { dropSpare(); }

Project ProjectKeeper::current() const {
  Project project{window_->state().workspace(), window_->state().cursor()};
  remember(window_->state(), project.view);
  window_->workbench().remember(project.view);
  return project;
}

void ProjectKeeper::adopt(const Project& project) {
  recall(window_->state(), project.view);
  window_->workbench().recall(project.view);
  const QString path = project.workspace->options.project.value_or(QString());
  if (path == spare_) {
    path_ = project.view["spareOf"].toString();
    return window_->operations().markUnsaved();
  }
  path_ = path;
  rememberInputs({.project = path});
}

void ProjectKeeper::save(const std::function<void()>& then) { path_.isEmpty() ? saveAs(then) : saveTo(path_, then); }

void ProjectKeeper::saveAs(const std::function<void()>& then) {
  chooseOutput(
      window_, path_.isEmpty() ? QDir::current().filePath("user_link.zlab") : path_, true,
      [this, then](const QString& path) { saveTo(path, then); }, "zlab");
}

void ProjectKeeper::saveTo(const QString& path, const std::function<void()>& then) {
  if (!isProjectName(path)) return window_->messages().tell(Tone::Error, say("The name of a project ends in .zlab."));
  const Project project = current();
  window_->messages().tell(Tone::Notice, say("%1…", say("Saving")));
  saving_->run(
      [project, path](Progress& progress) {
        saveProject(project, path, progress);
        return true;
      },
      [this, workspace = project.workspace, path, then](bool) {
        window_->messages().tell(Tone::Done, say("Saved %1.", QDir::toNativeSeparators(path)));
        rememberInputs({.project = path});
        if (window_->state().dataset().files.front() != workspace->dataset->files.front()) return;
        path_ = path;
        window_->operations().markSaved(workspace);
        keepSpare();
        if (then) window_->operations().afterWorkIsSafe(then);
      });
}

void ProjectKeeper::askToOpen() {
  chooseInputs(window_, say("Open a project"), false,
               [this](const QStringList& paths) { window_->operations().open({.project = paths.front()}); });
}

void ProjectKeeper::keepSpare() {
  if (!window_->operations().hasUnsavedWork()) return dropSpare();
  if (!spareLock_) {
    const QDir folder = spareFolder();
    folder.mkpath(QStringLiteral("."));
    QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    spare_ = folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".zlab");
    spareLock_ = lockOf(spare_);
  }
  if (!sparing_) sparing_ = std::make_unique<TaskRunner>(this);
  Project project = current();
  project.view["spareOf"] = path_;
  sparing_->run(
      [project, path = spare_](Progress& progress) {
        saveProject(project, path, progress);
        return true;
      },
      [](bool) {});
}

void ProjectKeeper::dropSpare() {
  sparing_.reset();
  if (spareLock_) QFile::remove(spare_);
  spareLock_.reset();
  spare_.clear();
}

void ProjectKeeper::offerRecovery() {
  for (const QFileInfo& file : spareFolder().entryInfoList({"*.zlab"}, QDir::Files, QDir::Time)) {
    const QString path = file.filePath();
    if (!lockOf(path)) continue;
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, say("Unsaved work"),
        say("ZipperLab stopped with unsaved work, from %1.", file.lastModified().toString("yyyy-MM-dd HH:mm")),
        QMessageBox::NoButton, window_);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton(say("Recover it"), QMessageBox::AcceptRole), &QPushButton::clicked, this, [this, path] {
      connect(
          &window_->operations(), &Operations::started, this,
          [this, path] {
            if (window_->state().workspace()->options.project != path) return;
            dropSpare();
            spareLock_ = lockOf(spare_ = path);
          },
          Qt::SingleShotConnection);
      window_->operations().open({.project = path});
    });
    connect(box->addButton(say("Discard it"), QMessageBox::DestructiveRole), &QPushButton::clicked, this,
            [path] { QFile::remove(path); });
    box->addButton(say("Later"), QMessageBox::RejectRole);
    return box->open();
  }
}

}  // namespace zl
