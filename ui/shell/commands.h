#pragma once

class QStackedWidget;

namespace zl {

class MainWindow;

/// Fills the window's menus and toolbar, and keeps each command enabled only while it applies.
void addCommands(MainWindow& window, const QStackedWidget& pages);

}  // namespace zl
