#include <QDir>
#include <QMenuBar>
#include <QSettings>

#include "core/base/words.h"
#include "ui/dialogs/file_choice.h"
#include "ui/shell/commands.h"
#include "ui/shell/main_window.h"
#include "ui/shell/pictures.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

void savePicture(MainWindow& window, QWidget& pane, bool asSvg) {
  // It is drawn before the dialog takes the focus.
  chooseOutput(
      &window, QDir::current().filePath(asSvg ? "picture.svg" : "picture.png"), true,
      [&window, png = pngOf(pane), svg = svgOf(pane), asSvg](const QString& path) {
        const bool isSvg =
            path.endsWith(u".svg", Qt::CaseInsensitive) || (asSvg && !path.endsWith(u".png", Qt::CaseInsensitive));
        window.operations().exportTo(path, [path, bytes = isSvg ? svg : png,
                                            inputs = window.state().workspace()->options.allPaths()](Progress&) {
          OutputFile file(path, inputs);
          file.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
          file.commit();
          return say("the picture");
        });
      });
}

void addPictureMenu(Commands& commands, QMenu& pictures) {
  MainWindow& window = commands.window();
  for (const auto& [name, widget] : window.workbench().panes()) {
    QWidget& pane = *widget;
    const Commands::Test isSeen = [&pane] { return pane.isVisible(); };
    QMenu* menu = pictures.addMenu(name);
    QObject::connect(menu, &QMenu::aboutToShow, &commands, &Commands::enable);
    commands.enter(menu);
    commands.add(say("&Copy"), "", [&pane] { copyPicture(pane); }, isSeen);
    commands.add(say("Save as &PNG…"), "", [&window, &pane] { savePicture(window, pane, false); }, isSeen);
    commands.add(say("Save as &SVG…"), "", [&window, &pane] { savePicture(window, pane, true); }, isSeen);
  }
}

void addLanguageMenu(Commands& commands, QMenu& menu) {
  commands.enter(&menu);
  // Each is in its own words, for whoever cannot read the current one.
  for (const auto& [name, title] : {std::pair("en", "English"), {"zh_CN", "简体中文"}}) {
    commands.addChoice(QString::fromUtf8(title), language() == name,
                       [&window = commands.window(), chosen = QString(name)] {
                         QSettings().setValue("language", chosen);
                         window.speak(chosen);
                       });
  }
}

}  // namespace

void addViewMenu(Commands& commands) {
  MainWindow& window = commands.window();
  AppState& state = window.state();
  Workbench& bench = window.workbench();
  QMenu* menu = window.menuBar()->addMenu(say("&View"));
  commands.enter(menu);
  commands.add(say("&Find an id or a value"), "Ctrl+F", [&window] { window.toolBar().focusSearch(); });
  commands.add(
      window.isPresenting() ? say("&Clear the filter, or stop presenting") : say("&Clear the filter"), "Esc",
      [&window, &state] {
        if (state.filter().isEmpty()) window.setPresenting(false);
        state.setFilter({});
      },
      nullptr);
  commands.add(say("Fit all &days"), "F", [&bench] { bench.timeline().fit(); });
  commands.add(
      say("&Pin the selected id"), "P", [&state] { state.togglePinned(state.selection().value_or(Selection()).key); },
      [&state] { return state.selection().has_value(); });
  menu->addSeparator();
  commands.add(say("As of a day &earlier"), "[", [&state] { state.setAsOf(state.asOf() - 1); });
  commands.add(say("As of a day &later"), "]", [&state] { state.setAsOf(state.asOf() + 1); });
  commands.add(say("As of the &job's day"), "\\", [&state] { state.setAsOf(std::nullopt); });
  menu->addSeparator();
  commands.add(say("&Step and SQL"), "Ctrl+1", [&bench] { bench.reveal(bench.step()); });
  commands.add(say("&Rows"), "Ctrl+2", [&bench] { bench.reveal(bench.rows()); });
  commands.add(say("F&indings"), "Ctrl+3", [&bench] { bench.reveal(bench.findings()); });
  commands.add(say("C&ompare"), "Ctrl+4", [&bench] { bench.reveal(bench.compare()); });
  commands.add(say("C&harts"), "Ctrl+5", [&bench] { bench.reveal(bench.charts()); });
  commands.add(say("S&QL console"), "Ctrl+6", [&bench] { bench.reveal(bench.console()); });
  menu->addSeparator();
  commands.add(say("&Model"), "Ctrl+Shift+M", [&window] { window.showModel(); }, nullptr);
  menu->addSeparator();
  const auto addSwitch = [&](const QString& text, const char* keys, bool isOn, const std::function<void()>& toggle) {
    QAction* action = commands.add(text, keys, toggle, nullptr);
    action->setCheckable(true);
    action->setChecked(isOn);
  };
  addSwitch(say("Prese&nt"), "F11", window.isPresenting(), [&window] { window.setPresenting(!window.isPresenting()); });
  addSwitch(say("Dar&k theme"), "Ctrl+Shift+D", theme().dark, [&window] {
    window.setDark(!theme().dark);
    QSettings().setValue("dark", theme().dark);
  });
  addPictureMenu(commands, *menu->addMenu(say("Pic&ture of")));
  addLanguageMenu(commands, *menu->addMenu(say("Lan&guage (语言)")));
}

}  // namespace zl
