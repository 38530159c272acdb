#pragma once

#include <QWidget>

#include "ui/compare/compare_page.h"
#include "ui/rows/rows_page.h"
#include "ui/shell/drawer.h"
#include "ui/step/step_page.h"
#include "ui/timeline/timeline_pane.h"

namespace zl {

/// The panes of an open workspace, in their places.
class Workbench : public QWidget {
 public:
  explicit Workbench(AppState& state);

  TimelineView& timeline() { return timeline_->view(); }
  StepPage& step() { return *step_; }
  RowsPage& rows() { return *rows_; }
  ComparePage& compare() { return *compare_; }
  void reveal(DrawerPage& page) { drawer_->reveal(&page); }
  void showRows(RowKind kind);

 private:
  TimelinePane* timeline_;
  Drawer* drawer_;
  StepPage* step_;
  RowsPage* rows_;
  ComparePage* compare_;
};

}  // namespace zl
