#pragma once

#include "core/io/write/output_file.h"
#include "core/project/checkpoint.h"
#include "core/project/file/project_file.h"
#include "core/project/generate.h"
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
  void generate(const Recipe& recipe, const QString& folder);
  /// Shows a workspace that is ready, with nothing to undo.
  void startWith(SharedWorkspace workspace, StepIndex cursor);

  void edit(const LogEdit& edit);
  bool hasUnexportedEdits() const;
  /// Those, or anything done to the user's own data since it was opened or saved.
  bool hasUnsavedWork() const;
  void markSaved(const SharedWorkspace& workspace);
  void markUnsaved();
  /// At once if no work would be lost, and otherwise if the user agrees.
  void afterWorkIsSafe(const std::function<void()>& proceed);

  /// These cover edits, corrections, reruns, mistakes and repairs.
  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

  void loadCorrection(const QStringList& paths);
  void rerun(Day from);
  /// Stops at the first step that goes wrong.
  void makeMistakes(const Mistakes& mistakes);
  /// Moves on to a workspace that ends with a new rerun or repair, just before it.
  void watch(SharedWorkspace workspace);
  void leaveReplay();
  void loadOtherTable(const QString& path);

  /// Writes to `path` in the background, owning all that it reads, and says what it wrote: "8 rows".
  using Writer = std::function<QString(Progress&)>;
  void exportTo(const QString& path, Writer write, bool holdsEdits = false);

 Q_SIGNALS:
  /// Any workspace that replaces the last, a lesson's too.
  void started();
  void opened();
  void projectOpened(const zl::Project& project);
  void openFailed(const zl::InputOptions& options, const QString& message);
  void failed(const QString& message);
  void correctionLoaded();
  void rerunReady();
  void mistakeMade();
  /// Also after an undo or a redo.
  void edited();
  void workAtRisk(const std::function<void()>& discard);
  void otherTableLoaded();
  void exported(const QString& message);

 private:
  using Checkpoints = std::vector<Checkpoint>;

  void finishOpening(SharedWorkspace workspace, StepIndex cursor);
  /// A lesson or a repair can replace the workspace while work on the old one is under way.
  void dropOutdatedWork();
  void advance(SharedWorkspace workspace, StepIndex cursor);
  void travel(Checkpoints& from, Checkpoints& to);

  AppState* state_;
  TaskRunner* runner_;
  std::optional<InputOptions> opening_;
  Checkpoints past_;
  Checkpoints future_;
  std::pair<const Checkpoints*, std::size_t> travelling_;
  bool isEditing_ = false;
  bool isExporting_ = false;
  std::vector<LogEdit> waitingEdits_;
  /// Those that were exported, or given up.
  std::weak_ptr<const InputFile> safeEdits_;
  std::weak_ptr<const Workspace> safeWorkspace_;
  bool isOwnData_ = false;
  /// Whether undoing everything leaves nothing to save.
  bool beginningIsSafe_ = true;
};

}  // namespace zl
