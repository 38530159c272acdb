#include "ui/state/operations.h"

#include <QDir>

#include "core/base/words.h"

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
      [this](SharedWorkspace workspace) {
        state_->update(std::move(workspace), state_->history().lastStep());
        Q_EMIT rerunReady();
      });
}

void Operations::exportRows(const QString& path, std::function<RowStream()> rows) {
  runner_->run(
      [options = state_->workspace()->options, path, rows = std::move(rows)](Progress& progress) {
        const CsvStyle style = csvStyleFor(path, textOptionsOf(options));
        OutputFile file(path, options.paths());
        return writeCsv(rows(), style, file, progress);
      },
      [this, path](std::size_t count) {
        Q_EMIT exported(say("Wrote %1 to %2.", rowsText(count), QDir::toNativeSeparators(path)));
      });
}

}  // namespace zl
