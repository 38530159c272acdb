#include "ui/state/operations.h"

#include <QDir>

#include "core/base/words.h"
#include "core/project/debugging.h"

namespace zl {

Operations::Operations(AppState& state, QObject* parent)
    : QObject(parent), state_(&state), runner_(new TaskRunner(this)) {
  connect(runner_, &TaskRunner::busyChanged, this, [this](bool busy) {
    if (busy) opening_.reset();
    isEditing_ = isExporting_ = false;
    travelling_ = {};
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
  afterWorkIsSafe([this, options, at] {
    if (options.project) {
      return runner_->run(
          [options, at](Progress& progress) {
            refuseOtherInputs(options);
            Project project = openProject(QFileInfo(options.project.value_or(QString())).absoluteFilePath(), progress);
            if (at) project.cursor = project.workspace->findStep(*at);
            return project;
          },
          [this](const Project& project) {
            finishOpening(project.workspace, project.cursor);
            Q_EMIT projectOpened(project);
          });
    }
    runner_->run(
        [options, at](Progress& progress) {
          SharedWorkspace workspace = openWorkspace(options, progress);
          return std::pair(workspace, at ? workspace->findStep(*at) : workspace->history.lastStep());
        },
        [this](std::pair<SharedWorkspace, StepIndex> result) {
          finishOpening(std::move(result.first), result.second);
        });
    opening_ = options;
  });
}

void Operations::open(const InputOptions& options, const std::shared_ptr<Dataset>& dataset) {
  if (!dataset) return open(options);
  afterWorkIsSafe([this, options, dataset] {
    runner_->run(
        [options, dataset](Progress& progress) { return openWorkspace(std::move(*dataset), options, progress); },
        [this](const SharedWorkspace& workspace) { finishOpening(workspace, workspace->history.lastStep()); });
  });
}

void Operations::generate(const Recipe& recipe, const QString& folder) {
  runner_->run([recipe, folder](Progress& progress) { return generateSource(recipe, folder, progress); },
               [this](const InputOptions& options) { open(options); });
}

void Operations::dropOutdatedWork() {
  if (!isExporting_) runner_->cancel();
}

void Operations::startWith(SharedWorkspace workspace, StepIndex cursor) {
  dropOutdatedWork();
  releaseInBackground(
      std::make_shared<std::array<Checkpoints, 2>>(std::array{std::exchange(past_, {}), std::exchange(future_, {})}));
  markSaved(workspace);
  isOwnData_ = false;
  beginningIsSafe_ = true;
  state_->open(std::move(workspace), cursor);
  Q_EMIT started();
}

void Operations::finishOpening(SharedWorkspace workspace, StepIndex cursor) {
  startWith(std::move(workspace), cursor);
  const InputOptions& options = state_->workspace()->options;
  isOwnData_ = options.project || !options.paths().value(0).startsWith(u":/");
  Q_EMIT opened();
}

void Operations::advance(SharedWorkspace workspace, StepIndex cursor) {
  dropOutdatedWork();
  past_.emplace_back(*state_->workspace(), state_->cursor());
  future_.clear();
  state_->update(std::move(workspace), cursor);
}

void Operations::travel(Checkpoints& from, Checkpoints& to) {
  if (from.empty()) return;
  // Keys that are pressed faster than the work goes are not lost: they go further back.
  const std::size_t steps =
      std::min(from.size(), runner_->progress() && travelling_.first == &from ? travelling_.second + 1 : 1);
  const Checkpoint& goal = from[from.size() - steps];
  runner_->run([goal](Progress& progress) { return goal.restore(progress); },
               [this, &from, &to, steps, cursor = goal.cursor()](SharedWorkspace workspace) {
                 to.emplace_back(*state_->workspace(), state_->cursor());
                 for (std::size_t step = 1; step <= steps; ++step) {
                   if (step < steps) to.push_back(from.back());
                   from.pop_back();
                 }
                 state_->update(std::move(workspace), cursor);
                 Q_EMIT edited();
               });
  travelling_ = {&from, steps};
}

void Operations::edit(const LogEdit& edit) {
  if (!isEditing_) waitingEdits_.clear();
  // A newer request would cancel the one that is running, and an edit must not get lost that way.
  if (isEditing_) return waitingEdits_.push_back(edit);
  runner_->run([workspace = state_->workspace(), cursor = state_->cursor(),
                edit](Progress& progress) { return editLog(*workspace, cursor, edit, progress); },
               [this](const EditedLog& result) {
                 advance(result.workspace, state_->cursor());
                 if (result.added) state_->select(Selection{result.key, {}, result.added});
                 Q_EMIT edited();
                 for (const LogEdit& waiting : std::exchange(waitingEdits_, {})) this->edit(waiting);
               });
  isEditing_ = true;
}

bool Operations::hasUnexportedEdits() const {
  const std::shared_ptr<const InputFile> edits = state_->isOpen() ? latestEdits(state_->dataset()) : nullptr;
  return edits && edits != safeEdits_.lock();
}

bool Operations::hasUnsavedWork() const {
  const bool hasMoved = state_->workspace() != safeWorkspace_.lock() && (canUndo() || !beginningIsSafe_);
  return hasUnexportedEdits() || (isOwnData_ && hasMoved);
}

void Operations::markSaved(const SharedWorkspace& workspace) {
  safeWorkspace_ = workspace;
  safeEdits_ = latestEdits(*workspace->dataset);
  isOwnData_ = true;
  beginningIsSafe_ = !canUndo();
}

void Operations::markUnsaved() {
  safeWorkspace_.reset();
  beginningIsSafe_ = false;
}

void Operations::afterWorkIsSafe(const std::function<void()>& proceed) {
  if (!hasUnsavedWork()) return proceed();
  Q_EMIT workAtRisk([this, proceed] {
    markSaved(state_->workspace());
    proceed();
  });
}

void Operations::loadCorrection(const QStringList& paths) {
  runner_->run(
      [workspace = state_->workspace(), paths](Progress& progress) { return correctLog(*workspace, paths, progress); },
      [this](SharedWorkspace workspace) {
        advance(std::move(workspace), state_->cursor());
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
  advance(std::move(workspace), before);
  Q_EMIT rerunReady();
}

void Operations::makeMistakes(const Mistakes& mistakes) {
  runner_->run(
      [workspace = state_->workspace(), mistakes](Progress& progress) {
        SharedWorkspace mistaken = withMistakes(*workspace, mistakes, progress);
        return std::pair(mistaken, firstWrongStep(*mistaken, progress));
      },
      [this](std::pair<SharedWorkspace, StepIndex> result) {
        advance(std::move(result.first), result.second);
        Q_EMIT mistakeMade();
      });
}

void Operations::leaveReplay() {
  runner_->run([workspace = state_->workspace()](Progress& progress) { return withoutReplay(*workspace, progress); },
               [this](SharedWorkspace workspace) { advance(std::move(workspace), state_->cursor()); });
}

void Operations::loadOtherTable(const QString& path) {
  runner_->run([workspace = state_->workspace(),
                path](Progress& progress) { return compareWithTable(*workspace, path, progress); },
               [this](SharedWorkspace workspace) {
                 advance(std::move(workspace), state_->cursor());
                 Q_EMIT otherTableLoaded();
               });
}

void Operations::exportTo(const QString& path, Writer write, bool holdsEdits) {
  runner_->run(std::move(write),
               [this, path, edits = holdsEdits ? latestEdits(state_->dataset()) : nullptr](const QString& what) {
                 if (edits) safeEdits_ = edits;
                 Q_EMIT exported(say("Wrote %1 to %2.", what, QDir::toNativeSeparators(path)));
               });
  isExporting_ = true;
}

}  // namespace zl
