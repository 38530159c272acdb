#include "ui/shell/commands.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QRegularExpression>

#include "core/base/words.h"
#include "ui/shell/debug_actions.h"
#include "ui/shell/main_window.h"
#include "ui/start/recent_inputs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// Returns Export, whose button comes last.
QAction* addFileMenu(Commands& commands) {
  MainWindow& window = commands.window();
  QMenu* menu = window.menuBar()->addMenu(say("&File"));
  commands.enter(menu);
  commands.show(commands.add(say("&Open…"), "Ctrl+O", [&window] { window.askToReopen(); }, nullptr), "folder", 0);
  window.toolBar().addGap();
  commands.add(say("Open a pro&ject…"), "Ctrl+Shift+O", [&window] { window.keeper().askToOpen(); }, nullptr);
  QMenu* recent = menu->addMenu(say("Open &recent"));
  QObject::connect(recent, &QMenu::aboutToShow, recent, [&window, recent] {
    recent->clear();
    for (const InputOptions& options : recentInputs())
      recent->addAction(withoutShortcut(titleOf(options)), [&window, options] { window.operations().open(options); });
    if (recent->isEmpty()) recent->addAction(say("none"))->setEnabled(false);
  });
  commands.add(say("&Paste a table"), "Ctrl+V", [&window] { window.paste(); }, nullptr);
  commands.add(say("Open a &lesson…"), "", [&window] { window.askForLesson(); }, nullptr);
  commands.add(say("Start from &nothing"), "", [&window] { window.operations().open(emptySource()); }, nullptr);
  commands.add(say("&Generate data…"), "", [&window] { window.askToGenerate(); }, nullptr);
  commands.add(
      say("&Start page"), "Ctrl+Shift+H",
      [&window] { window.showStartPage(!window.state().isOpen() || !window.showsStartPage()); }, nullptr);
  menu->addSeparator();
  commands.add(say("Sa&ve"), "Ctrl+S", [&window] { window.keeper().save(); });
  commands.add(say("Save &as…"), "Ctrl+Shift+S", [&window] { window.keeper().saveAs(); });
  QAction* exporting = commands.add(say("&Export…"), "Ctrl+E", [&window] { window.askToExport(); });
  commands.add(say("E&xport SQL…"), "Ctrl+Shift+E", [&window] { window.askForScript(); });
  menu->addSeparator();
  commands.add(say("&Quit"), "Ctrl+Q", [&window] { window.close(); }, nullptr);
  return commands.show(exporting, "export", -1, say("Export…"));
}

void addDebugMenu(Commands& commands) {
  MainWindow& window = commands.window();
  AppState& state = window.state();
  auto* debug = new DebugActions(window, &commands);
  const Commands::Test faulty = [&state] { return state.hasFindings(); };
  QMenu* menu = window.menuBar()->addMenu(say("&Debug"));
  commands.enter(menu);
  commands.show(commands.add(
                    say("&Make a mistake…"), "Ctrl+M", [debug] { debug->askForMistake(); },
                    [&state] { return state.dataset().has(Role::Changes); }),
                "mistake", 2, say("Make a mistake…"));
  menu->addSeparator();
  commands.add(say("&Next finding"), "N", [debug] { debug->goToFinding(1); }, faulty);
  commands.add(say("&Previous finding"), "Shift+N", [debug] { debug->goToFinding(-1); }, faulty);
  QAction* stop = commands.add(say("&Stop playing at the first finding"), "Shift+F9", [] {}, nullptr);
  stop->setCheckable(true);
  stop->setChecked(window.player().stopsAtFirstFinding());
  QObject::connect(stop, &QAction::toggled, &window.player(), &Player::setStopsAtFirstFinding);
  menu->addSeparator();
  commands.add(say("&Repair…"), "Ctrl+Shift+R", [debug] { debug->askToRepair(); }, faulty);
  commands.add(
      say("Write a r&eport…"), "", [debug] { debug->askForReport(); },
      [&state] { return state.hasFindings() || state.job().repair; });
  commands.add(say("&Compare with another table…"), "Ctrl+T", [debug] { debug->askForOtherTable(); });
}

}  // namespace

void rename(QAction& action, const QString& text) {
  // Chinese puts the letter in brackets after the word.
  static const QRegularExpression letter(QStringLiteral(R"(\(&.\)|&)"));
  action.setText(text);
  action.setIconText(QString(text).remove(letter));
  action.setToolTip(action.shortcut().isEmpty()
                        ? action.iconText()
                        : say("%1 (%2)", action.iconText(), action.shortcut().toString(QKeySequence::NativeText)));
}

Commands::Commands(MainWindow& window, QObject* parent) : QObject(parent), window_(&window) {
  QAction* exporting = addFileMenu(*this);
  addEditMenu(*this);
  addViewMenu(*this);
  addRunMenu(*this);
  addDebugMenu(*this);
  addHelpMenu(*this);
  window.toolBar().addSearch();
  window.toolBar().addVerdict([&bench = window.workbench()] { bench.reveal(bench.findings()); });
  window.toolBar().add(exporting, 2);

  const AppState* state = &window.state();
  connect(state, &AppState::findingsChanged, this, &Commands::enable);
  connect(state, &AppState::workspaceChanged, this, &Commands::enable);
  connect(state, &AppState::cursorChanged, this, &Commands::enable);
  connect(state, &AppState::selectionChanged, this, &Commands::enable);
  connect(&window.guide(), &LessonGuide::changed, this, &Commands::enable);
}

QAction* Commands::add(const QString& text, const char* keys, const std::function<void()>& run, Test applies) {
  QAction* action = menu_->addAction(text, window_, run);
  if (*keys != '\0') action->setShortcuts(QKeySequence::listFromString(QLatin1String(keys)));
  rename(*action, text);
  if (applies)
    enableWhen(action, [this, applies = std::move(applies)] { return window_->showsWorkbench() && applies(); });
  return action;
}

QAction* Commands::addChoice(const QString& text, bool isChosen, const std::function<void()>& run) {
  auto* group = menu_->findChild<QActionGroup*>();
  QAction* action = (group ? group : new QActionGroup(menu_))->addAction(add(text, "", run, nullptr));
  action->setCheckable(true);
  action->setChecked(isChosen);
  return action;
}

QAction* Commands::show(QAction* action, const char* picture, int importance, const QString& label) {
  action->setIcon(icon(QLatin1String(picture)));
  action->setIconVisibleInMenu(false);
  if (!label.isEmpty()) action->setIconText(label);
  if (importance >= 0) window_->toolBar().add(action, importance);
  return action;
}

void Commands::enable() {
  for (const auto& [action, applies] : tests_) action->setEnabled(applies());
}

}  // namespace zl
