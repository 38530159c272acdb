#include "ui/shell/outcomes.h"

#include <QMessageBox>
#include <QPushButton>

#include "core/base/words.h"
#include "ui/shell/main_window.h"

namespace zl {
namespace {

using Tone = MessageBar::Tone;

void reportCorrection(MainWindow& window) {
  window.workbench().compare().showLogs();
  window.workbench().reveal(window.workbench().compare());
  const std::vector<Edition>& editions = window.state().dataset().editions;
  if (editions.back().notices != editions[editions.size() - 2].notices) window.tellNotices(editions.back().notices);
}

void reportEndOfRun(MainWindow& window) {
  if (!window.state().job().repair) return window.workbench().reveal(window.workbench().compare());
  window.messages().tell(
      Tone::Done, say("The repair is applied. Your files are unchanged: export the table, a snapshot or the SQL."),
      say("Export…"), [&window] { window.askToExport(); });
  window.workbench().reveal(window.workbench().findings());
}

void reportMistake(MainWindow& window) {
  if (!window.state().job().isReplay) return;
  window.messages().tell(
      Tone::Notice,
      say("This is a replay of %1, stopped where it first goes wrong. Step on to see the damage spread.",
          window.state().workspace()->mistakes),
      say("Back to my table"), [&window] {
        window.operations().leaveReplay();
        window.workbench().reveal(window.workbench().findings());
      });
}

void reportEdit(MainWindow& window) {
  const Workspace& workspace = *window.state().workspace();
  if (workspace.staleDays.empty()) return;
  const Day from = workspace.suggestedRerunDay({});
  window.messages().tell(Tone::Notice, say("The log has changed, so the table is out of date from %1.", from),
                         say("Rerun from %1", shortText(from)), [&window, from] { window.operations().rerun(from); });
}

void askAboutWork(MainWindow& window, const std::function<void()>& discard) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, say("Unsaved work"),
                              say("Your edits, reruns or repairs have not been saved, and would be lost."),
                              QMessageBox::NoButton, &window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  const auto addButton = [&](const QString& text, QMessageBox::ButtonRole role, const std::function<void()>& act) {
    QObject::connect(box->addButton(text, role), &QPushButton::clicked, &window, act, Qt::QueuedConnection);
  };
  addButton(say("Save…"), QMessageBox::AcceptRole, [&window, discard] { window.keeper().save(discard); });
  addButton(say("Discard them"), QMessageBox::DestructiveRole, discard);
  addButton(say("Cancel"), QMessageBox::RejectRole, [] {});
  box->open();
}

}  // namespace

void reportOutcomes(MainWindow& window) {
  const Operations* operations = &window.operations();
  const auto on = [&](auto signal, auto report) { QObject::connect(operations, signal, &window, report); };
  on(&Operations::failed, [&window](const QString& message) { window.messages().tell(Tone::Error, message); });
  on(&Operations::exported, [&window](const QString& message) { window.messages().tell(Tone::Done, message); });
  on(&Operations::openFailed, [&window](const InputOptions& options, const QString& message) {
    window.messages().tell(Tone::Error, message, say("Change files or options…"),
                           [&window, options] { window.askToOpen(options); });
  });
  on(&Operations::correctionLoaded, [&window] { reportCorrection(window); });
  on(&Operations::mistakeMade, [&window] { reportMistake(window); });
  on(&Operations::edited, [&window] {
    reportMistake(window);
    reportEdit(window);
  });
  on(&Operations::projectOpened, [&window] { reportEdit(window); });
  on(&Operations::workAtRisk, [&window](const std::function<void()>& discard) { askAboutWork(window, discard); });
  on(&Operations::rerunReady, [&window] {
    window.messages().hide();
    window.workbench().reveal(window.workbench().step());
    window.player().play();
  });
  QObject::connect(
      &window.state(), &AppState::cursorChanged, &window,
      [&window, shown = std::weak_ptr<const Workspace>()]() mutable {
        const AppState& state = window.state();
        if (!state.atEnd() || state.job().run == 0 || state.job().isReplay || shown.lock() == state.workspace()) return;
        shown = state.workspace();
        reportEndOfRun(window);
      });
}

}  // namespace zl
