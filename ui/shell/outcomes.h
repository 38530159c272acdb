#pragma once

namespace zl {

class MainWindow;

/// Makes the window say how each operation ended, and show the pane that has its result.
void reportOutcomes(MainWindow& window);

}  // namespace zl
