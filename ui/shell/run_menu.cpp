#include <QApplication>
#include <QMenuBar>

#include "core/base/words.h"
#include "ui/shell/commands.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

void addSpeedMenu(Commands& commands, QMenu& menu) {
  Player& player = commands.window().player();
  commands.enter(&menu);
  QList<QAction*> choices;
  for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0})
    choices << commands.addChoice(QString::number(speed) + "×", player.speed() == speed,
                                  [&player, speed] { player.setSpeed(speed); });
  const auto shift = [choices](int by) {
    const auto now = std::ranges::find_if(choices, &QAction::isChecked) - choices.begin();
    if (QAction* choice = choices.value(now + by)) choice->trigger();
  };
  menu.addSeparator();
  commands.add(say("&Slower"), "<", [shift] { shift(-1); });
  commands.add(say("&Faster"), ">", [shift] { shift(1); });
}

/// A clicker has two keys, which turn a lesson's pages or else step. Elsewhere those keys scroll and select.
void addClickerKeys(Commands& commands) {
  MainWindow& window = commands.window();
  LessonGuide& guide = window.guide();
  const Commands::Test applies = [&window, &guide] {
    return (window.isPresenting() && window.showsWorkbench()) || guide.isActive();
  };
  QAction* forward = commands.add(
      say("Clicker &forward"), window.isPresenting() ? "PgDown; Right" : "PgDown",
      [&window, &guide] {
        if (!guide.isActive()) return window.player().step();
        guide.awaitsAnswer() ? guide.showAnswer() : guide.next();
      },
      nullptr);
  QAction* back = commands.add(
      say("Clicker bac&k"), window.isPresenting() ? "PgUp; Left" : "PgUp",
      [&window, &guide] { guide.isActive() ? guide.back() : window.player().back(); }, nullptr);
  for (QAction* action : {forward, back}) commands.enableWhen(action, applies);
}

}  // namespace

void addRunMenu(Commands& commands) {
  MainWindow& window = commands.window();
  AppState& state = window.state();
  Player& player = window.player();
  const Commands::Test started = [&state] { return state.cursor() > 0; };
  const Commands::Test unfinished = [&state] { return !state.atEnd(); };
  const Commands::Test hasLog = [&state] { return state.dataset().has(Role::Changes); };
  const auto wholeJob = [] { return QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier); };

  QMenu* menu = window.menuBar()->addMenu(say("&Run"));
  commands.enter(menu);
  commands.show(commands.add(say("R&eset"), "F3", [&player] { player.reset(); }, started), "reset", 0);
  commands.show(
      commands.add(
          say("&Back"), "F4", [&player, wholeJob] { wholeJob() ? player.previousJob() : player.back(); }, started),
      "back", 3);
  QAction* step = commands.add(
      say("&Step"), "F5", [&player, wholeJob] { wholeJob() ? player.nextJob() : player.step(); }, unfinished);
  commands.show(step, "step", -1, say("Step  F5"))->setIcon(icon(QStringLiteral("step"), &Theme::onAccent));
  window.toolBar().add(step, 4, "primary");
  commands.add(say("Pre&vious job"), "Shift+F4", [&player] { player.previousJob(); }, started);
  commands.show(commands.add(say("&Next job"), "Shift+F5", [&player] { player.nextJob(); }, unfinished), "next-job", 3);
  // A clicker's third key sends B or a full stop.
  QAction* play = commands.add(
      say("&Play"), window.isPresenting() ? "F6; B; ." : "F6",
      [&player] { player.isPlaying() ? player.pause() : player.play(); },
      [&state] { return state.history().lastStep() > 0; });
  QObject::connect(&player, &Player::playingChanged, commands.show(play, "play", 2), [play](bool playing) {
    rename(*play, playing ? say("&Pause") : say("&Play"));
    play->setIcon(icon(playing ? QStringLiteral("pause") : QStringLiteral("play")));
  });
  commands.show(commands.add(say("Run to en&d"), "F8", [&player] { player.runToEnd(); }, unfinished), "end", 1);
  commands.add(say("S&top after this day"), "F9", [&state] { state.toggleBreakpoint(state.job().day); });
  addSpeedMenu(commands, *menu->addMenu(say("Pl&ay speed")));
  commands.enter(menu);
  addClickerKeys(commands);
  menu->addSeparator();
  window.toolBar().addGap();
  QAction* correct = commands.add(say("Load a &corrected log…"), "Ctrl+L", [] {}, hasLog);
  QObject::connect(commands.show(correct, "correct", 2, say("Corrected log…")), &QAction::triggered, &window,
                   [&window, correct] { window.askForCorrection(window.toolBar().below(correct)); });
  commands.show(commands.add(
                    say("&Rerun from…"), "Ctrl+R", [&window] { window.askToRerun(); }, hasLog),
                "rerun", 3, say("Rerun from…"));
}

}  // namespace zl
