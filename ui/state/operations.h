#pragma once

#include "core/io/write/output_file.h"
#include "ui/state/app_state.h"
#include "ui/state/task_runner.h"

namespace zl {

/// The long things that a user asks for. Each runs in the background, and leaves the state as it was if it fails or is
/// cancelled.
class Operations : public QObject {
  Q_OBJECT

 public:
  Operations(AppState& state, QObject* parent);

  TaskRunner& runner() { return *runner_; }

  /// `at` is "DAY[:STEP]"; without it the cursor goes to the end.
  void open(const InputOptions& options, const std::optional<QString>& at = std::nullopt);
  /// `dataset` is what the options give, read already. It is left empty.
  void open(const InputOptions& options, const std::shared_ptr<Dataset>& dataset);
  void loadCorrection(const QStringList& paths);
  void rerun(Day from);
  /// Stops at the first step that goes wrong.
  void makeMistakes(const Mistakes& mistakes);
  /// Moves on to a workspace that ends with a new rerun or repair, just before it.
  void watch(SharedWorkspace workspace);
  void undoRun();
  void loadOtherTable(const QString& path);

  /// Writes to `path` in the background, owning all that it reads, and says what it wrote: "8 rows".
  using Writer = std::function<QString(Progress&)>;
  void exportTo(const QString& path, Writer write);

 Q_SIGNALS:
  void opened();
  void openFailed(const zl::InputOptions& options, const QString& message);
  void failed(const QString& message);
  void correctionLoaded();
  void rerunReady();
  void mistakeMade();
  void otherTableLoaded();
  void exported(const QString& message);

 private:
  AppState* state_;
  TaskRunner* runner_;
  std::optional<InputOptions> opening_;
};

}  // namespace zl
