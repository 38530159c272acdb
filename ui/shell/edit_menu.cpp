#include <QMenuBar>

#include "core/base/words.h"
#include "ui/shell/commands.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/edit_requests.h"

namespace zl {

void addEditMenu(Commands& commands) {
  MainWindow& window = commands.window();
  AppState& state = window.state();
  Operations& operations = window.operations();
  const auto selected = [&state] { return state.selection().value_or(Selection()); };
  const Commands::Test hasChange = [selected] { return selected().change != nullptr; };

  QMenu* menu = window.menuBar()->addMenu(say("&Edit"));
  commands.enter(menu);
  commands.add(
      say("&Undo"), "Ctrl+Z", [&operations] { operations.undo(); }, [&operations] { return operations.canUndo(); });
  commands.add(
      say("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", [&operations] { operations.redo(); },
      [&operations] { return operations.canRedo(); });
  menu->addSeparator();
  commands.add(say("Add a new &id…"), "Ctrl+N", [&state] { requestNewChange(state, std::nullopt, state.asOf()); });
  commands.add(
      say("&Add a change of the selected id…"), "Ctrl+Shift+N",
      [&state, selected] { requestNewChange(state, selected().key, state.asOf()); },
      [&state] { return state.selection().has_value(); });
  menu->addSeparator();
  commands.add(
      say("&Edit the selected change…"), "F2", [&state, selected] { requestRewrite(state, *selected().change); },
      hasChange);
  commands.add(
      say("Move it a day ear&lier"), "Alt+Left", [&state, selected] { requestMove(state, *selected().change, -1); },
      hasChange);
  commands.add(
      say("Move it a day la&ter"), "Alt+Right", [&state, selected] { requestMove(state, *selected().change, 1); },
      hasChange);
  commands.add(say("&Delete it"), "Del", [&state, selected] { requestRemoval(state, *selected().change); }, hasChange);
}

}  // namespace zl
