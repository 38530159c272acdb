#include "ui/charts/charts_page.h"

#include <QEvent>

#include "core/base/words.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/designs_view.h"
#include "ui/widgets/parts.h"

namespace zl {

ChartsPage::ChartsPage(AppState& state, std::function<std::size_t()> column)
    : state_(&state),
      column_(std::move(column)),
      runner_(new TaskRunner(this)),
      topics_(new ViewSwitch(say("Which chart"), {say("Size"), say("Partitions"), say("Changes"), say("Reads"),
                                                  say("Versions"), say("Designs")})) {
  setLayout(row({}, {}, 0));
  controls()->setLayout(row({topics_, nullptr}, {}, 0));

  connect(topics_, &ViewSwitch::chosen, this, &ChartsPage::invalidate);
  connect(&state, &AppState::workspaceChanged, this, [this] {
    if (measured_.lock() != state_->workspace()->dataset) statistics_.reset();
    runner_->cancel();
    clear();
    invalidate();
  });
}

void ChartsPage::setTopic(ChartTopic topic) {
  topics_->setCurrent(static_cast<int>(topic));
  invalidate();
}

void ChartsPage::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange && state_->isOpen())
    QMetaObject::invokeMethod(this, [this] { invalidate(); }, Qt::QueuedConnection);
}

void ChartsPage::clear() {
  while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) delete item->widget();
}

void ChartsPage::refresh() {
  clear();
  const auto topic = static_cast<ChartTopic>(topics_->current());
  auto* charts = static_cast<QHBoxLayout*>(layout());
  if (topic == ChartTopic::Designs) return charts->addWidget(new DesignsView(*state_, column_));
  if (statistics_) {
    for (ChartData& chart : chartsOf(topic, *statistics_, state_->dataset().schema))
      charts->addWidget(chartView(*state_, std::move(chart)), 1);
    return;
  }
  charts->addWidget(plainLabel(say("Counting…"), "muted"), 1, Qt::AlignCenter);
  if (runner_->progress()) return;
  runner_->run([dataset = state_->workspace()->dataset](Progress& progress) { return measure(*dataset, progress); },
               [this](Statistics statistics) {
                 measured_ = state_->workspace()->dataset;
                 statistics_ = std::move(statistics);
                 invalidate();
               });
}

}  // namespace zl
