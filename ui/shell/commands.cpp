#include "ui/shell/commands.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

#include "core/base/words.h"
#include "ui/shell/debug_actions.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

using Test = std::function<bool()>;

class Commands : public QObject {
 public:
  Commands(MainWindow& window, const QStackedWidget& pages)
      : QObject(&window), window_(&window), state_(&window.state()), debug_(new DebugActions(window)) {
    addFileMenu();
    addViewMenu();
    addRunMenu();
    addDebugMenu();
    addHelpMenu();
    window.toolBar().addSearch();
    window.toolBar().addVerdict([&bench = window.workbench()] { bench.reveal(bench.findings()); });
    connect(state_, &AppState::findingsChanged, this, &Commands::enable);
    window.toolBar().add(export_, 2);
    connect(state_, &AppState::workspaceChanged, this, &Commands::enable);
    connect(state_, &AppState::cursorChanged, this, &Commands::enable);
    connect(state_, &AppState::selectionChanged, this, &Commands::enable);
    connect(&pages, &QStackedWidget::currentChanged, this, &Commands::enable);
    enable();
  }

 private:
  /// With a test, the command needs an open workspace as well.
  QAction* add(
      const QString& text, const char* keys, const std::function<void()>& run, Test applies = [] { return true; }) {
    QAction* action = menu_->addAction(text, QKeySequence(QLatin1String(keys)), window_, run);
    action->setToolTip(action->shortcut().isEmpty()
                           ? action->iconText()
                           : say("%1 (%2)", action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    if (applies) tests_.emplace_back(action, std::move(applies));
    return action;
  }

  QAction* show(QAction* action, const char* picture, int importance, const QString& label = {}) {
    action->setIcon(icon(QLatin1String(picture)));
    action->setIconVisibleInMenu(false);
    if (!label.isEmpty()) action->setIconText(label);
    if (importance >= 0) window_->toolBar().add(action, importance);
    return action;
  }

  void enable() {
    for (const auto& [action, applies] : tests_) action->setEnabled(window_->showsWorkbench() && applies());
  }

  void addFileMenu() {
    menu_ = window_->menuBar()->addMenu(say("&File"));
    show(add(say("&Open…"), "Ctrl+O", [this] { window_->askToReopen(); }, nullptr), "folder", 0);
    window_->toolBar().addGap();
    add(say("&Paste a table"), "Ctrl+V", [this] { window_->paste(); }, nullptr);
    add(
        say("&Start page"), "Ctrl+Shift+H",
        [this] { window_->showStartPage(!state_->isOpen() || window_->showsWorkbench()); }, nullptr);
    menu_->addSeparator();
    export_ = show(add(say("&Export…"), "Ctrl+E", [this] { window_->askToExport(); }), "export", -1, say("Export…"));
    menu_->addSeparator();
    add(say("&Quit"), "Ctrl+Q", [this] { window_->close(); }, nullptr);
  }

  void addViewMenu() {
    Workbench& bench = window_->workbench();
    menu_ = window_->menuBar()->addMenu(say("&View"));
    add(say("&Find an id or a value"), "Ctrl+F", [this] { window_->toolBar().focusSearch(); });
    add(say("&Clear the filter"), "Esc", [this] { state_->setFilter({}); });
    add(say("Fit all &days"), "F", [&bench] { bench.timeline().fit(); });
    add(
        say("&Pin the selected id"), "P",
        [this] { state_->togglePinned(state_->selection().value_or(Selection()).key); },
        [this] { return state_->selection().has_value(); });
    menu_->addSeparator();
    add(say("As of a day &earlier"), "[", [this] { state_->setAsOf(state_->asOf() - 1); });
    add(say("As of a day &later"), "]", [this] { state_->setAsOf(state_->asOf() + 1); });
    add(say("As of the &job's day"), "\\", [this] { state_->setAsOf(std::nullopt); });
    menu_->addSeparator();
    add(say("&Step and SQL"), "Ctrl+1", [&bench] { bench.reveal(bench.step()); });
    add(say("&Rows"), "Ctrl+2", [&bench] { bench.reveal(bench.rows()); });
    add(say("F&indings"), "Ctrl+3", [&bench] { bench.reveal(bench.findings()); });
    add(say("C&ompare"), "Ctrl+4", [&bench] { bench.reveal(bench.compare()); });
    menu_->addSeparator();
    const auto toggleTheme = [this] {
      window_->setDark(!theme().dark);
      QSettings().setValue("dark", theme().dark);
    };
    QAction* dark = add(say("Dar&k theme"), "Ctrl+Shift+D", toggleTheme, nullptr);
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
  }

  void addRunMenu() {
    Player& player = window_->player();
    const Test started = [this] { return state_->cursor() > 0; };
    const Test unfinished = [this] { return !state_->atEnd(); };
    const auto wholeJob = [] { return QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier); };
    menu_ = window_->menuBar()->addMenu(say("&Run"));
    show(add(say("R&eset"), "F3", [&player] { player.reset(); }, started), "reset", 0);
    show(add(
             say("&Back"), "F4", [&player, wholeJob] { wholeJob() ? player.previousJob() : player.back(); }, started),
         "back", 3);
    QAction* step =
        add(say("&Step"), "F5", [&player, wholeJob] { wholeJob() ? player.nextJob() : player.step(); }, unfinished);
    show(step, "step", -1, say("Step  F5"))->setIcon(icon(QStringLiteral("step"), &Theme::onAccent));
    window_->toolBar().add(step, 4, "primary");
    add(say("Pre&vious job"), "Shift+F4", [&player] { player.previousJob(); }, started);
    show(add(say("&Next job"), "Shift+F5", [&player] { player.nextJob(); }, unfinished), "next-job", 3);
    QAction* play = show(add(
                             say("&Play"), "F6", [&player] { player.isPlaying() ? player.pause() : player.play(); },
                             [this] { return state_->history().lastStep() > 0; }),
                         "play", 2);
    connect(&player, &Player::playingChanged, play, [play](bool playing) {
      play->setText(playing ? say("&Pause") : say("&Play"));
      play->setIcon(icon(playing ? QStringLiteral("pause") : QStringLiteral("play")));
    });
    show(add(say("Run to en&d"), "F8", [&player] { player.runToEnd(); }, unfinished), "end", 1);
    add(say("S&top after this day"), "F9", [this] { state_->toggleBreakpoint(state_->job().day); });
    menu_->addSeparator();
    window_->toolBar().addGap();
    const Test hasLog = [this] { return state_->dataset().has(Role::Changes); };
    correct_ = show(add(
                        say("Load a &corrected log…"), "Ctrl+L",
                        [this] { window_->askForCorrection(window_->toolBar().below(correct_)); }, hasLog),
                    "correct", 2, say("Corrected log…"));
    show(add(say("&Rerun from…"), "Ctrl+R", [this] { window_->askToRerun(); }, hasLog), "rerun", 3, say("Rerun from…"));
  }

  void addDebugMenu() {
    const Test hasLog = [this] { return state_->dataset().has(Role::Changes); };
    const Test faulty = [this] { return state_->hasFindings(); };
    menu_ = window_->menuBar()->addMenu(say("&Debug"));
    show(add(
             say("&Make a mistake…"), "Ctrl+M", [this] { debug_->askForMistake(); }, hasLog),
         "mistake", 2, say("Make a mistake…"));
    add(
        say("&Undo the last rerun, repair or mistake"), "Ctrl+Z", [this] { window_->operations().undoRun(); },
        [this] { return state_->history().jobs.back().run > 0 || !state_->workspace()->mistakes.empty(); });
    menu_->addSeparator();
    add(say("&Next finding"), "N", [this] { debug_->goToFinding(1); }, faulty);
    add(say("&Previous finding"), "Shift+N", [this] { debug_->goToFinding(-1); }, faulty);
    QAction* stop = add(say("&Stop playing at the first finding"), "Shift+F9", [] {}, nullptr);
    stop->setCheckable(true);
    connect(stop, &QAction::toggled, &window_->player(), &Player::setStopsAtFirstFinding);
    menu_->addSeparator();
    add(say("&Repair…"), "Ctrl+Shift+R", [this] { debug_->askToRepair(); }, faulty);
    add(
        say("Write a r&eport…"), "", [this] { debug_->askForReport(); },
        [this] { return state_->hasFindings() || state_->job().repair; });
    add(say("&Compare with another table…"), "Ctrl+T", [this] { debug_->askForOtherTable(); });
  }

  void addHelpMenu() {
    menu_ = window_->menuBar()->addMenu(say("&Help"));
    const auto tell = [this](const QString& title, const QString& text) {
      auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Close, window_);
      box->setAttribute(Qt::WA_DeleteOnClose);
      box->open();
    };
    add(
        say("&Reading the window"), "F1",
        [tell] {
          tell(say("Reading the window"), say("Each bar in the timeline is one row of the table: an id's values, from "
                                              "its start date to its end date. An arrow means that it is "
                                              "still open. Marks are changes in the log.\n\n"
                                              "Each cell in the matrix is one partition, and shows its row count. A "
                                              "green outline means written by this step; red dashes mean dropped.\n\n"
                                              "The orange line is the day being queried, and the orange block is what "
                                              "that query reads. Drag the line to query another day.\n\n"
                                              "Ctrl+wheel zooms, dragging pans, and the arrow keys select. Right-click "
                                              "a job or an id to stop there while playing."));
        },
        nullptr);
    add(
        say("&About ZipperLab"), "",
        [tell] {
          tell(say("About ZipperLab"), say("ZipperLab %1 inspects and simulates zipper tables.\nIt is free software "
                                           "under the GNU GPL, version 3.",
                                           std::string_view(ZIPPERLAB_VERSION)));
        },
        nullptr);
  }

  MainWindow* window_;
  AppState* state_;
  DebugActions* debug_;
  QMenu* menu_ = nullptr;
  QAction* correct_ = nullptr;
  QAction* export_ = nullptr;
  std::vector<std::pair<QAction*, Test>> tests_;
};

}  // namespace

void addCommands(MainWindow& window, const QStackedWidget& pages) { new Commands(window, pages); }

}  // namespace zl
