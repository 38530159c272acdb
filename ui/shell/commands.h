#pragma once

#include <QObject>
#include <functional>

class QAction;
class QMenu;

namespace zl {

class MainWindow;

/// Fills the window's menus and toolbar, and keeps each command enabled only while it applies.
class Commands : public QObject {
 public:
  using Test = std::function<bool()>;

  Commands(MainWindow& window, QObject* parent);

  MainWindow& window() const { return *window_; }
  /// Later commands go into it.
  void enter(QMenu* menu) { menu_ = menu; }
  /// With a test, the command needs an open workspace as well. `keys` are separated by "; ".
  QAction* add(
      const QString& text, const char* keys, const std::function<void()>& run, Test applies = [] { return true; });
  /// For a command that needs no open workspace.
  void enableWhen(QAction* action, Test applies) { tests_.emplace_back(action, std::move(applies)); }
  /// One of a menu's choices, which exclude each other.
  QAction* addChoice(const QString& text, bool isChosen, const std::function<void()>& run);
  /// Gives it an icon, and a place in the toolbar unless its importance is negative.
  QAction* show(QAction* action, const char* picture, int importance, const QString& label = {});
  void enable();

 private:
  MainWindow* window_;
  QMenu* menu_ = nullptr;
  std::vector<std::pair<QAction*, Test>> tests_;
};

/// Also sets the shorter text of its button.
void rename(QAction& action, const QString& text);

// Each is in a file of its own.
void addEditMenu(Commands& commands);
void addViewMenu(Commands& commands);
void addRunMenu(Commands& commands);
void addHelpMenu(Commands& commands);

}  // namespace zl
