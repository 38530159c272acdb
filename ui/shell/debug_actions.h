#pragma once

#include <QObject>

#include "core/engine/mistake.h"

namespace zl {

class MainWindow;

/// Wires up what a user does about findings: make a mistake, replay a cause, repair, report.
class DebugActions : public QObject {
 public:
  DebugActions(MainWindow& window, QObject* parent);

  void askForMistake();
  void askToRepair();
  void askForOtherTable();
  void askForReport();
  /// Selects the finding after the selected one, or the one before.
  void goToFinding(int direction);

 private:
  MainWindow* window_;
};

}  // namespace zl
