#include "ui/state/operations.h"

#include <QDir>

#include "core/base/words.h"
#include "core/project/debugging.h"

namespace zl {

Operations::Operations(AppState& state, QObject* parent)
    : QObject(parent), state_(&state), runner_(new TaskRunner(this)) {
  connect(runner_, &TaskRunner::busyChanged, this, [this](bool busy) {
    if (busy) opening_.reset();
  });
  connect(runner_, &TaskRunner::failed, this, [this](const QString& message) {
    if (opening_) {
      Q_EMIT openFailed(*opening_, message);
    } else {
      Q_EMIT failed(message);
    }
  });
}

void Operations::open(const InputOptions& options, const std::optional<QString>& at) {
  runner_->run(
      [options, at](Progress& progress) {
        SharedWorkspace workspace = openWorkspace(options, progress);
        return std::pair(workspace, at ? workspace->findStep(*at) : workspace->history.lastStep());
      },
      [this](std::pair<SharedWorkspace, StepIndex> result) {
        state_->open(std::move(result.first), result.second);
        Q_EMIT opened();
      });
  opening_ = options;
}

void Operations::open(const InputOptions& options, const std::shared_ptr<Dataset>& dataset) {
  if (!dataset) return open(options);
  runner_->run([options, dataset](Progress& progress) { return openWorkspace(std::move(*dataset), options, progress); },
               [this](const SharedWorkspace& workspace) {
                 state_->open(workspace, workspace->history.lastStep());
                 Q_EMIT opened();
               });
}

void Operations::loadCorrection(const QStringList& paths) {
  runner_->run(
      [workspace = state_->workspace(), paths](Progress& progress) { return correctLog(*workspace, paths, progress); },
      [this](SharedWorkspace workspace) {
        state_->update(std::move(workspace), state_->cursor());
        Q_EMIT correctionLoaded();
      });
}

void Operations::rerun(Day from) {
  runner_->run(
      [workspace = state_->workspace(), from](Progress& progress) { return rerunFrom(*workspace, from, progress); },
      [this](SharedWorkspace workspace) { watch(std::move(workspace)); });
}

void Operations::watch(SharedWorkspace workspace) {
  const StepIndex before = workspace->beforeLatestRerun().value_or(0);
  state_->update(std::move(workspace), before);
  Q_EMIT rerunReady();
}

void Operations::makeMistakes(const Mistakes& mistakes) {
  runner_->run(
      [workspace = state_->workspace(), mistakes](Progress& progress) {
        SharedWorkspace mistaken = withMistakes(*workspace, mistakes, progress);
        return std::pair(mistaken, firstWrongStep(*mistaken, progress));
      },
      [this](std::pair<SharedWorkspace, StepIndex> result) {
        state_->update(std::move(result.first), result.second);
        Q_EMIT mistakeMade();
      });
}

void Operations::undoRun() {
  runner_->run([workspace = state_->workspace()](Progress& progress) { return undoLastRun(*workspace, progress); },
               [this](SharedWorkspace workspace) { state_->update(std::move(workspace), state_->cursor()); });
}

void Operations::loadOtherTable(const QString& path) {
  runner_->run([workspace = state_->workspace(),
                path](Progress& progress) { return compareWithTable(*workspace, path, progress); },
               [this](SharedWorkspace workspace) {
                 state_->update(std::move(workspace), state_->cursor());
                 Q_EMIT otherTableLoaded();
               });
}

void Operations::exportTo(const QString& path, Writer write) {
  runner_->run(std::move(write), [this, path](const QString& what) {
    Q_EMIT exported(say("Wrote %1 to %2.", what, QDir::toNativeSeparators(path)));
  });
}

}  // namespace zl
