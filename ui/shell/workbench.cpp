#include "ui/shell/workbench.h"

#include <QSplitter>

#include "core/base/words.h"
#include "ui/inspector/inspector.h"
#include "ui/jobs/caption.h"
#include "ui/jobs/job_strip.h"
#include "ui/partitions/partitions_pane.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

/// The sizes are in proportion at any size of the window.
QSplitter* split(Qt::Orientation orientation, QWidget* first, int firstShare, QWidget* second, int secondShare) {
  auto* splitter = new QSplitter(orientation);
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  for (QWidget* pane : {first, second}) {
    pane->setMinimumSize(px(260), px(130));
    splitter->addWidget(pane);
  }
  splitter->setSizes({firstShare * 100, secondShare * 100});
  return splitter;
}

}  // namespace

Workbench::Workbench(AppState& state, Auditor& auditor)
    : timeline_(new TimelinePane(state)),
      partitions_(new PartitionsPane(state)),
      findings_(new FindingsPage(state, auditor)),
      drawer_(new Drawer),
      step_(new StepPage(state)),
      rows_(new RowsPage(state)),
      compare_(new ComparePage(state)) {
  withRole(this, "pane");
  drawer_->add(say("Step"), step_);
  drawer_->add(say("Rows"), rows_);
  drawer_->add(say("Findings"), findings_);
  drawer_->add(say("Compare"), compare_);
  QSplitter* upper = split(Qt::Horizontal, timeline_, 68, partitions_, 32);
  QSplitter* lower = split(Qt::Horizontal, drawer_, 68, new Inspector(state), 32);
  connect(upper, &QSplitter::splitterMoved, lower, [=] { lower->setSizes(upper->sizes()); });
  connect(lower, &QSplitter::splitterMoved, upper, [=] { upper->setSizes(lower->sizes()); });

  QVBoxLayout* layout = column(this);
  layout->addLayout(row({paneTitle(say("Jobs")), new JobStrip(state)}, {12, 0, 9, 0}, 10));
  layout->addWidget(new Caption(state));
  layout->addWidget(split(Qt::Vertical, upper, 61, lower, 39), 1);

  connect(step_, &StepPage::stagedRowsRequested, this, [this] { showRows(RowKind::Staging); });
  connect(&state, &AppState::asOfChosen, this, [this] { showRows(RowKind::Snapshot); });
  connect(&state, &AppState::workspaceChanged, this, [this, &state](bool fresh) {
    if (!fresh) return;
    if (state.dataset().has(Role::Table)) return reveal(*findings_);
    // The last step of a day has little SQL to show, and whoever opens at the end has come for the rows.
    if (state.atEnd() && state.cursor() > 0) return showRows(RowKind::Snapshot);
    reveal(*step_);
  });
}

void Workbench::showRows(RowKind kind) {
  if (rows_->kind() != kind) rows_->setKind(kind);
  reveal(*rows_);
}

}  // namespace zl
