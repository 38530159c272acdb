#pragma once

#include <QWidget>

#include "ui/compare/compare_page.h"
#include "ui/findings/findings_page.h"
#include "ui/rows/rows_page.h"
#include "ui/shell/drawer.h"
#include "ui/step/step_page.h"
#include "ui/timeline/timeline_pane.h"

namespace zl {

/// The panes of an open workspace, in their places.
class Workbench : public QWidget {
 public:
  Workbench(AppState& state, Auditor& auditor);

  TimelineView& timeline() { return timeline_->view(); }
  QWidget& partitions() { return *partitions_; }
  FindingsPage& findings() { return *findings_; }
  StepPage& step() { return *step_; }
  RowsPage& rows() { return *rows_; }
  ComparePage& compare() { return *compare_; }
  void reveal(DrawerPage& page) { drawer_->reveal(&page); }
  void showRows(RowKind kind);

 private:
  TimelinePane* timeline_;
  QWidget* partitions_;
  FindingsPage* findings_;
  Drawer* drawer_;
  StepPage* step_;
  RowsPage* rows_;
  ComparePage* compare_;
};

}  // namespace zl
