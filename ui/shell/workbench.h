#pragma once

#include <QWidget>

#include "core/lessons/lesson.h"
#include "ui/charts/charts_page.h"
#include "ui/compare/compare_page.h"
#include "ui/console/console_page.h"
#include "ui/findings/findings_page.h"
#include "ui/partitions/partitions_pane.h"
#include "ui/rows/rows_page.h"
#include "ui/shell/drawer.h"
#include "ui/step/step_page.h"
#include "ui/timeline/timeline_pane.h"

class QSplitter;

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
  ChartsPage& charts() { return *charts_; }
  ConsolePage& console() { return *console_; }
  /// By name, for pictures.
  std::vector<std::pair<QString, QWidget*>> panes();

  /// Makes room for a lesson, and frames its pane. Nothing ends that.
  void pointAt(std::optional<Pane> pane);
  /// How the panes are arranged, and what each is set to show.
  void remember(QJsonObject& view) const;
  void recall(const QJsonObject& view);
  void reveal(DrawerPage& page) { drawer_->reveal(&page); }
  void showRows(RowKind kind);

 private:
  /// Returns the widget that it is in.
  QWidget* bringOut(Pane pane);

  QWidget* jobs_;
  QWidget* inspector_;
  TimelinePane* timeline_;
  PartitionsPane* partitions_;
  FindingsPage* findings_;
  Drawer* drawer_;
  StepPage* step_;
  RowsPage* rows_;
  ComparePage* compare_;
  ChartsPage* charts_;
  ConsolePage* console_;
  QSplitter* levels_ = nullptr;
  std::optional<Pane> pointedAt_;
  QWidget* spotlight_ = nullptr;
};

}  // namespace zl
