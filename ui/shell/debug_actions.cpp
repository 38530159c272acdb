#include "ui/shell/debug_actions.h"

#include <QDir>

#include "core/base/words.h"
#include "core/report/audit_report.h"
#include "ui/dialogs/file_choice.h"
#include "ui/dialogs/mistake_dialog.h"
#include "ui/dialogs/present.h"
#include "ui/dialogs/repair_dialog.h"
#include "ui/shell/main_window.h"
#include "ui/shell/pictures.h"

namespace zl {
namespace {

Picture pictureOf(QWidget& pane, const QString& caption) { return {caption, pngOf(pane)}; }

}  // namespace

DebugActions::DebugActions(MainWindow& window, QObject* parent) : QObject(parent), window_(&window) {
  Workbench& bench = window.workbench();
  connect(&bench.findings(), &FindingsPage::replayRequested, &window.operations(), &Operations::makeMistakes);
  connect(&bench.findings(), &FindingsPage::rerunRequested, &window, &MainWindow::askToRerun);
  connect(&bench.findings(), &FindingsPage::repairRequested, this, &DebugActions::askToRepair);
  connect(&bench.findings(), &FindingsPage::reportRequested, this, &DebugActions::askForReport);
  connect(&window.operations(), &Operations::mistakeMade, this, [&bench] { bench.reveal(bench.step()); });
  connect(&window.operations(), &Operations::otherTableLoaded, this, [&bench] {
    bench.compare().showOtherTable();
    bench.reveal(bench.compare());
  });
}

void DebugActions::askForMistake() {
  window_->player().pause();
  present(new MistakeDialog(window_->state(), window_),
          [this](const MistakeDialog& dialog) { window_->operations().makeMistakes(dialog.mistakes()); });
}

void DebugActions::askToRepair() {
  window_->player().pause();
  present(new RepairDialog(window_->state().workspace(), window_),
          [this](const RepairDialog& dialog) { window_->operations().watch(dialog.repaired()); });
}

void DebugActions::askForOtherTable() {
  chooseInputs(window_, say("Table to compare with"), false,
               [this](const QStringList& paths) { window_->operations().loadOtherTable(paths.front()); });
}

void DebugActions::askForReport() {
  window_->player().pause();
  AppState& state = window_->state();
  if (state.job().repair) {
    // The report is about what was repaired.
    connect(&state, &AppState::findingsChanged, this, &DebugActions::askForReport,
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    const bool isAuditedAlready = state.findings() && state.findings()->step == state.job().firstStep - 1;
    state.seek(state.job().firstStep - 1);
    if (isAuditedAlready) Q_EMIT state.findingsChanged();
    return;
  }
  if (!state.findings()) return;
  Verdict verdict = static_cast<const Verdict&>(*state.findings());
  if (state.findings()->step == 0) verdict.diagnosis = window_->auditor().diagnosis();
  Workbench& bench = window_->workbench();
  const std::vector<Picture> pictures{
      pictureOf(bench.timeline(), say("The timeline. Bad rows are outlined in red, and expected ones in green.")),
      pictureOf(bench.partitions(), say("The partitions. Bad ones have a red corner."))};
  const auto write = [workspace = state.workspace(), step = state.findings()->step, verdict, pictures](
                         const QString& path, Progress& progress) {
    OutputFile file(path, workspace->options.allPaths());
    const Repair repair = repairTableAt(*workspace, step, {}, progress);
    file.write(
        auditHtml(*workspace->dataset, verdict, repair.workspace->history, repair.unresolved.findings.size(), pictures)
            .toStdString());
    file.commit();
    return say("the report");
  };
  chooseOutput(
      window_, QDir::current().filePath(QStringLiteral("audit.html")), true,
      [this, write](const QString& path) { window_->operations().exportTo(path, std::bind_front(write, path)); });
}

void DebugActions::goToFinding(int direction) {
  AppState& state = window_->state();
  if (!state.findings() || state.findings()->audit->findings.empty()) return;
  const Audit& audit = *state.findings()->audit;
  const std::optional<Selection>& selection = state.selection();
  auto at = std::ranges::lower_bound(audit.findings, selection ? selection->key : 0, {}, &Finding::key) -
            audit.findings.begin();
  std::ptrdiff_t offset = std::min(direction, 0);
  for (const Finding& finding :
       selection && selection->finding ? audit.findingsOf(selection->key) : std::span<const Finding>()) {
    if (!finding.isSameAs(*selection->finding)) continue;
    at = &finding - audit.findings.data();
    offset = direction;
  }
  const auto count = std::ssize(audit.findings);
  state.selectFinding(audit.findings[(at + offset + count) % count]);
}

}  // namespace zl
