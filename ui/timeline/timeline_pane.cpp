#include "ui/timeline/timeline_pane.h"

#include <QJsonObject>
#include <QMenu>
#include <QScrollBar>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/timeline/timeline_painter.h"

namespace zl {
namespace {

QString sortName(KeySort sort) {
  if (sort == KeySort::ByKey) return say("id");
  if (sort == KeySort::Faulty) return say("faulty first");
  return sort == KeySort::ChangedByJob ? say("changed by this job") : say("most changes");
}

/// Explains the shapes, as many as there is room for, those of the current step first.
class Legend : public QWidget {
 public:
  explicit Legend(const AppState& state) : state_(&state) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(&state, &AppState::findingsChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &AppState::cursorChanged, this, qOverload<>(&QWidget::update));
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (!state_->isOpen()) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    const double middle = height() / 2.0;
    double right = width();
    const auto entry = [&](const QString& label, const std::function<void(QPointF)>& shape) {
      const double left = right - painter.fontMetrics().horizontalAdvance(label);
      if (left < px(16)) return;
      painter.setPen(theme().muted);
      painter.drawText(QRectF(left, 0, width(), height()), Qt::AlignVCenter, label);
      shape({left - px(9), middle});
      right = left - px(26);
    };
    const auto strip = [&](Bar::Look look) {
      return [&painter, look](QPointF at) { paintStrip(painter, {at.x() - px(9), at.y(), px(15) * 1.0, 1}, look); };
    };
    const auto mark = [&](RecordType type, bool hasRun) {
      return [&painter, type, hasRun](QPointF at) { paintMark(painter, at, type, hasRun); };
    };
    const StepIndex cursor = state_->cursor();
    const Step& step = state_->history().steps[cursor];
    if (cursor > state_->job().firstStep && cursor < state_->job().writeStep)
      entry(say("staged"), strip(Bar::Look::Staged));
    if (step.kind == StepKind::Drop && step.rows > 0) entry(say("dropped"), strip(Bar::Look::Removed));
    if (cursor >= state_->job().writeStep && cursor < state_->job().lastStep &&
        state_->history().steps[state_->job().lastStep].rows > 0) {
      entry(say("still to drop"), strip(Bar::Look::Removed));
    }
    if (state_->hasFindings())
      entry(say("finding"), [&](QPointF at) { paintFaultCorner(painter, {at.x() - px(3), at.y() - px(4), 14, 14}); });
    if (step.kind == StepKind::Overwrite) {
      entry(say("closed"),
            [&](QPointF at) { painter.fillRect(QRectF(at.x(), at.y() - px(6), px(3), px(12)), theme().accent); });
      entry(say("added"), [&](QPointF at) {
        painter.setPen(theme().added);
        painter.drawText(QRectF(at.x() - px(8), 0, px(16), height()), Qt::AlignCenter, QStringLiteral("✚"));
      });
    }
    if (!state_->dataset().has(Role::Changes)) return;
    for (const RecordType type : {RecordType::Delete, RecordType::Update, RecordType::Insert})
      entry(toText(type), mark(type, true));
    entry(say("not run yet"), mark(RecordType::Update, false));
  }

 private:
  const AppState* state_;
};

}  // namespace

TimelinePane::TimelinePane(AppState& state)
    : state_(&state),
      view_(new TimelineView(state)),
      runner_(new TaskRunner(this)),
      count_(named(plainLabel({}, "muted"), say("Lane count"))),
      colourButton_(menuButton(say("Colour by"))),
      sortButton_(menuButton(say("Sort by"))),
      chip_(named(withRole(flatButton({}, [this] { state_->filterPartitions(std::nullopt); }), "chip"),
                  say("Remove the partition filter"))) {
  withRole(this, "pane");
  QVBoxLayout* layout = column(this);
  layout->addLayout(
      row({paneTitle(say("Timeline")), count_, colourButton_, sortButton_, chip_, new Legend(state)}, {12, 0, 10, 0}));
  layout->addWidget(view_, 1);

  for (const KeySort sort : {KeySort::ByKey, KeySort::Faulty, KeySort::ChangedByJob, KeySort::MostChanges}) {
    sortButton_->menu()->addAction(sortName(sort), [this, sort] {
      sort_ = sort;
      chooseLanes(true);
    });
  }
  connect(&state, &AppState::workspaceChanged, this, [this](bool fresh) {
    if (fresh) sort_ = KeySort::ByKey;
    // Among many ids, the first screenful of a table under audit should show what is wrong.
    if (fresh && state_->dataset().has(Role::Table) && state_->dataset().keyCount() > 20) sort_ = KeySort::Faulty;
    fillColourMenu();
    chooseLanes(fresh);
  });
  connect(&state, &AppState::filterChanged, this, [this] { chooseLanes(true); });
  connect(&state, &AppState::findingsChanged, this, [this] {
    if (sort_ == KeySort::Faulty) chooseLanes(false);
  });
  connect(&state, &AppState::marksChanged, this, [this] { chooseLanes(false); });
  connect(&state, &AppState::cursorChanged, this, [this] {
    if (query().dependsOnCursor()) chooseLanes(false);
  });
}

void TimelinePane::chooseLanes(bool fromTop) {
  const auto showLanes = [this, fromTop](std::optional<std::vector<KeyIndex>> keys) {
    const bool foundId =
        fromTop && keys && !keys->empty() && TextSearch(state_->dataset(), state_->filter().text).names(keys->front());
    const KeyIndex first = foundId ? keys->front() : 0;
    view_->setLanes(std::move(keys));
    if (fromTop) view_->verticalScrollBar()->setValue(0);
    if (foundId) state_->select(Selection{first});
    if (fromTop && state_->filter().isEmpty() && sort_ == KeySort::ByKey) state_->select(state_->selection());
    if (wantedLane_) view_->verticalScrollBar()->setValue(*std::exchange(wantedLane_, std::nullopt));
    updateHeader();
  };
  updateHeader();
  if (query().listsAllInOrder()) {
    runner_->cancel();
    return showLanes(std::nullopt);
  }
  // The id itself shows at once. Those that only have the text among their values follow.
  const Filter& filter = state_->filter();
  if (const auto key = fromTop && !filter.text.empty() && !filter.partitions ? findKey(state_->dataset(), filter.text)
                                                                             : std::nullopt)
    showLanes(std::vector{*key});
  runner_->run([workspace = state_->workspace(), cursor = state_->cursor(),
                wanted = query()](Progress& progress) { return selectKeys(*workspace, cursor, wanted, progress); },
               showLanes);
}

void TimelinePane::remember(QJsonObject& view) const {
  view_->remember(view);
  view["sort"] = static_cast<int>(sort_);
  view["firstLane"] = view_->verticalScrollBar()->value();
}

void TimelinePane::recall(const QJsonObject& view) {
  view_->recall(view);
  sort_ = static_cast<KeySort>(
      std::clamp(view["sort"].toInt(static_cast<int>(sort_)), 0, static_cast<int>(KeySort::Faulty)));
  wantedLane_ = view["firstLane"].toInt();
  chooseLanes(false);
}

void TimelinePane::fillColourMenu() {
  colourButton_->menu()->clear();
  const Schema& schema = state_->dataset().schema;
  for (std::size_t column = 0; column < schema.size(); ++column) {
    colourButton_->menu()->addAction(withoutShortcut(toText(schema.names[column])), [this, column] {
      view_->colourBy(column);
      updateHeader();
    });
  }
}

void TimelinePane::resizeEvent(QResizeEvent* /*event*/) {
  if (state_->isOpen()) updateHeader();
}

void TimelinePane::updateHeader() {
  const Dataset& dataset = state_->dataset();
  const std::size_t shown = view_->laneCount();
  count_->setText(shown == dataset.keyCount() ? idsText(shown) : say("%1 of %2", shown, idsText(dataset.keyCount())));
  const QString column = toText(dataset.schema.names[view_->laneStyle().colourColumn()]);
  colourButton_->setText(
      say("colour: %1 ▾", withoutShortcut(fontMetrics().elidedText(column, Qt::ElideRight, px(90)))));
  sortButton_->setText(say("sort: %1 ▾", sortName(sort_)));
  const std::optional<PartitionBlock>& block = state_->filter().partitions;
  chip_->setVisible(block.has_value());
  sortButton_->setVisible(width() >= px(520));
  colourButton_->setVisible(width() >= px(520) || !block);
  if (!block) return;
  const bool isOne = block->starts.first == block->starts.last && block->ends.first == block->ends.last;
  chip_->setText(say("partition %1%2  ✕",
                     withoutShortcut(dataset.conventions.shortName({block->starts.first, block->ends.first})),
                     isOne ? QString() : QStringLiteral("…")));
  chip_->setToolTip(plainTooltip(block->describe(dataset.conventions)));
}

}  // namespace zl
