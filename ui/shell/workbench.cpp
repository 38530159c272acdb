#include "ui/shell/workbench.h"

#include <QJsonObject>
#include <QSplitter>

#include "core/base/words.h"
#include "ui/inspector/inspector.h"
#include "ui/jobs/caption.h"
#include "ui/jobs/job_strip.h"
#include "ui/shell/spotlight.h"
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
    : jobs_(new QWidget),
      inspector_(new Inspector(state)),
      timeline_(new TimelinePane(state)),
      partitions_(new PartitionsPane(state)),
      findings_(new FindingsPage(state, auditor)),
      drawer_(new Drawer),
      step_(new StepPage(state)),
      rows_(new RowsPage(state)),
      compare_(new ComparePage(state)),
      charts_(new ChartsPage(state, [this] { return timeline().laneStyle().colourColumn(); })),
      console_(new ConsolePage(state)) {
  withRole(this, "pane");
  drawer_->add(say("Step"), step_);
  drawer_->add(say("Rows"), rows_);
  drawer_->add(say("Findings"), findings_);
  drawer_->add(say("Compare"), compare_);
  drawer_->add(say("Charts"), charts_);
  drawer_->add(say("SQL"), console_);
  QSplitter* upper = split(Qt::Horizontal, timeline_, 68, partitions_, 32);
  QSplitter* lower = split(Qt::Horizontal, drawer_, 68, inspector_, 32);
  connect(upper, &QSplitter::splitterMoved, lower, [=] { lower->setSizes(upper->sizes()); });
  connect(lower, &QSplitter::splitterMoved, upper, [=] { upper->setSizes(lower->sizes()); });

  levels_ = split(Qt::Vertical, upper, 61, lower, 39);

  QVBoxLayout* jobs = column(jobs_);
  jobs->addLayout(row({paneTitle(say("Jobs")), new JobStrip(state)}, {12, 0, 9, 0}, 10));
  jobs->addWidget(new Caption(state));
  QVBoxLayout* layout = column(this);
  layout->addWidget(jobs_);
  layout->addWidget(levels_, 1);

  connect(step_, &StepPage::stagedRowsRequested, this, [this] { showRows(RowKind::Staging); });
  connect(&state, &AppState::asOfChosen, this, [this] {
    if (!charts_->isVisible() && !console_->isVisible()) showRows(RowKind::Snapshot);
  });
  connect(&state, &AppState::workspaceChanged, this, [this, &state](bool fresh) {
    if (!fresh) return;
    if (state.dataset().has(Role::Table)) return reveal(*findings_);
    // The last step of a day has little SQL to show, and whoever opens at the end has come for the rows.
    if (state.atEnd() && state.cursor() > 0) return showRows(RowKind::Snapshot);
    reveal(*step_);
  });
}

std::vector<std::pair<QString, QWidget*>> Workbench::panes() {
  return {{say("Timeline"), timeline_}, {say("Partitions"), partitions_}, {say("Jobs"), jobs_},
          {say("Drawer"), drawer_},     {say("Inspector"), inspector_},   {say("All panes"), this}};
}

void Workbench::remember(QJsonObject& view) const {
  timeline_->remember(view);
  console_->remember(view);
  view["drawer"] = drawer_->tab();
  view["rows"] = static_cast<int>(rows_->kind());
  view["chart"] = static_cast<int>(charts_->topic());
  view["folders"] = partitions_->showsFolders();
  const auto shareOf = [](const QWidget* splitter) {
    const QList<int> sizes = static_cast<const QSplitter*>(splitter)->sizes();
    return static_cast<double>(sizes[0]) / std::max(1, sizes[0] + sizes[1]);
  };
  if (pointedAt_) return;
  view["upperShare"] = shareOf(levels_);
  view["leftShare"] = shareOf(levels_->widget(0));
}

void Workbench::recall(const QJsonObject& view) {
  if (view.isEmpty()) return;
  const auto setShare = [&](QWidget* splitter, const char* name) {
    const int share = qRound(std::clamp(view[name].toDouble(), 0.0, 1.0) * 100'000);
    if (share > 0) static_cast<QSplitter*>(splitter)->setSizes({share, 100'000 - share});
  };
  setShare(levels_, "upperShare");
  for (const int level : {0, 1}) setShare(levels_->widget(level), "leftShare");
  timeline_->recall(view);
  console_->recall(view);
  rows_->setKind(static_cast<RowKind>(std::clamp(view["rows"].toInt(), 0, static_cast<int>(RowKind::AllChanges))));
  charts_->setTopic(
      static_cast<ChartTopic>(std::clamp(view["chart"].toInt(), 0, static_cast<int>(ChartTopic::Designs))));
  partitions_->showFolders(view["folders"].toBool());
  drawer_->setTab(view["drawer"].toInt());
}

QWidget* Workbench::bringOut(Pane pane) {
  static const std::map<Pane, RowKind> lists{{Pane::Table, RowKind::Table},
                                             {Pane::Staging, RowKind::Staging},
                                             {Pane::Snapshot, RowKind::Snapshot},
                                             {Pane::DayChanges, RowKind::DayChanges},
                                             {Pane::Log, RowKind::AllChanges}};
  static const std::map<Pane, ChartTopic> topics{{Pane::Designs, ChartTopic::Designs},
                                                 {Pane::StorageChart, ChartTopic::Storage},
                                                 {Pane::PartitionsChart, ChartTopic::Partitions},
                                                 {Pane::ReadsChart, ChartTopic::Reads}};
  switch (pane) {
    case Pane::Model:
    case Pane::None: return nullptr;
    case Pane::Jobs: return jobs_;
    case Pane::Timeline: return timeline_;
    case Pane::Partitions: return partitions_;
    case Pane::Inspector: return inspector_;
    case Pane::Step: reveal(*step_); break;
    case Pane::Faults: reveal(*findings_); break;
    case Pane::Compare: reveal(*compare_); break;
    default:
      if (lists.contains(pane)) {
        showRows(lists.at(pane));
      } else {
        charts_->setTopic(topics.at(pane));
        reveal(*charts_);
      }
  }
  return drawer_;
}

void Workbench::pointAt(std::optional<Pane> pane) {
  if (pane) showRows(RowKind::Table);
  QWidget* target = bringOut(pane.value_or(Pane::None));
  delete std::exchange(spotlight_, target ? new Spotlight(*target) : nullptr);
  if (std::exchange(pointedAt_, pane) == pane) return;
  inspector_->setVisible(!pane || target == inspector_);
  drawer_->setVisible(target != inspector_);
  partitions_->setVisible(pane != Pane::Designs);
  const int right = pane ? 39 : 32;
  static_cast<QSplitter*>(levels_->widget(0))->setSizes({(100 - right) * 100, right * 100});
  const int lower = target == drawer_ || target == inspector_ ? 47 : (pane ? 28 : 39);
  levels_->setSizes({(100 - lower) * 100, lower * 100});
}

void Workbench::showRows(RowKind kind) {
  if (rows_->kind() != kind) rows_->setKind(kind);
  reveal(*rows_);
}

}  // namespace zl
