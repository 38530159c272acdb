#include "ui/timeline/timeline_view.h"

#include <QApplication>
#include <QJsonObject>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/timeline/timeline_painter.h"
#include "ui/widgets/describe.h"
#include "ui/widgets/edit_requests.h"
#include "ui/widgets/parts.h"

namespace zl {

TimelineView::TimelineView(AppState& state) : state_(&state) {
  setAccessibleName(say("Timeline"));
  setAccessibleDescription(say("Arrows select. [ and ] move the as-of line. Plus, minus and F zoom. P pins."));
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setMouseTracking(true);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&state, &AppState::workspaceChanged, this, &TimelineView::adoptWorkspace);
  connect(&state, &AppState::cursorChanged, this, [this] { revealDay(state_->job().day); });
  connect(&state, &AppState::findingsChanged, this, [this] { setLanes(std::exchange(keys_, std::nullopt)); });
  connect(&state, &AppState::selectionChanged, this, &TimelineView::revealSelection);
  for (const auto changed : {&AppState::asOfChanged, &AppState::marksChanged})
    connect(&state, changed, viewport(), qOverload<>(&QWidget::update));
}

void TimelineView::adoptWorkspace(bool fresh) {
  const Dataset& dataset = state_->dataset();
  drag_ = Drag::None;
  // Data that began empty had nothing to choose a colour and a width by.
  const bool isFew = dataset.keyCount() <= 40;
  if (fresh || wasEmpty_) style_ = LaneStyle(dataset);
  if (!fresh && isFew) style_.colourBy(dataset, style_.colourColumn());
  wasEmpty_ = dataset.keyCount() == 0;
  if (fresh) {
    zoomed_.reset();
    fitsAllDays_ = false;
    verticalScrollBar()->setValue(0);
  }
  if (fresh || isFew) {
    nameWidth_ = 0;
    const QFontMetrics metrics(boldFont());
    for (std::size_t key = 0; key < dataset.keyCount(); key += 1 + dataset.keyCount() / 40) {
      nameWidth_ =
          std::max(nameWidth_, metrics.horizontalAdvance(style_.laneText(dataset, static_cast<KeyIndex>(key))));
    }
    nameWidth_ = std::clamp(nameWidth_ + px(26), px(70), px(190));
  }
  setLanes(std::nullopt);
}

void TimelineView::setLanes(std::optional<std::vector<KeyIndex>> keys) {
  keys_ = std::move(keys);
  updateOverview();
  updateScrollRange();
  viewport()->update();
}

std::size_t TimelineView::laneCount() const {
  if (keys_) return keys_->size();
  return state_->isOpen() ? state_->dataset().keyCount() : 0;
}

std::optional<std::size_t> TimelineView::laneOf(KeyIndex key) const {
  if (!keys_) return key;
  const auto found = std::ranges::find(*keys_, key);
  return found == keys_->end() ? std::nullopt : std::optional<std::size_t>(found - keys_->begin());
}

void TimelineView::colourBy(std::size_t column) {
  style_.colourBy(state_->dataset(), column);
  viewport()->update();
}

void TimelineView::updateOverview() {
  constexpr std::size_t stretches = 400;
  overview_.clear();
  if (!state_->hasFindings() || laneCount() == 0) return;
  std::vector<bool> faulty(state_->dataset().keyCount());
  for (const Finding& finding : state_->findings()->audit->findings) faulty[finding.key] = true;
  overview_.resize(std::min(stretches, laneCount()));
  for (std::size_t lane = 0; lane < laneCount(); ++lane) {
    if (faulty[keyAt(lane)]) overview_[lane * overview_.size() / laneCount()] = true;
  }
}

void TimelineView::paintOverview(QPainter& painter) const {
  if (verticalScrollBar()->maximum() == 0) return;
  const double height = viewport()->height() / static_cast<double>(std::max<std::size_t>(overview_.size(), 1));
  painter.setClipping(false);
  for (std::size_t at = 0; at < overview_.size(); ++at) {
    if (overview_[at])
      painter.fillRect(
          QRectF(viewport()->width() - px(3), height * static_cast<double>(at), px(3), std::clamp(height, 2.0, 5.0)),
          theme().removed);
  }
}

void TimelineView::paintDraggedChange(QPainter& painter) const {
  const Day day = pressedChange_->day() + draggedDays_;
  const QPointF at(frame().xOf(pressedChange_->start + draggedDays_ * Moment::perDay), pressedAt_.y());
  painter.setPen(QPen(theme().accent, 1.5, Qt::DashLine));
  painter.drawLine(pressedAt_, at);
  paintMark(painter, at, pressedChange_->type, true);
  const QRectF label(at.x() - px(24), at.y() - px(23), px(48), px(16));
  painter.fillRect(label, theme().accent);
  painter.setPen(theme().onAccent);
  painter.setFont(smallFont());
  painter.drawText(label, Qt::AlignCenter, shortText(day));
}

void TimelineView::remember(QJsonObject& view) const {
  view["colour"] = static_cast<qint64>(style_.colourColumn());
  view["fitsAllDays"] = fitsAllDays_;
  if (!zoomed_) return;
  view["firstDay"] = zoomed_->first;
  view["dayWidth"] = zoomed_->second / px(1000);
}

void TimelineView::recall(const QJsonObject& view) {
  if (const auto column = static_cast<std::size_t>(view["colour"].toInteger(-1));
      column < state_->dataset().schema.size())
    colourBy(column);
  fitsAllDays_ = view["fitsAllDays"].toBool();
  if (const double width = view["dayWidth"].toDouble() * px(1000); width > 0.001 && width < 1e6)
    show(view["firstDay"].toDouble(), width);
}

void TimelineView::fit() {
  fitsAllDays_ = true;
  zoomed_.reset();
  viewport()->update();
}

TimelineFrame TimelineView::frame() const {
  TimelineFrame frame;
  frame.plot = QRectF(viewport()->rect()).adjusted(nameWidth_, px(24), 0, 0);
  const double perLane = std::floor(frame.plot.height() / static_cast<double>(std::max<std::size_t>(laneCount(), 1)));
  frame.laneHeight =
      state_->hasFindings() ? px(laneCount() > 20 ? 40 : 48) : std::clamp<double>(perLane, px(24), px(32));
  if (!state_->isOpen()) return frame;
  frame.hasInstants = state_->dataset().conventions.isInstant();
  DayRange days = state_->workspace()->days();
  // Early on, the days that have run would be squeezed by all those still to come.
  constexpr int earlyDays = 16;
  if (!fitsAllDays_ && !state_->dataset().has(Role::Table) &&
      std::max(state_->job().through + 2, state_->asOf()) <= days.first + earlyDays && state_->job().run == 0) {
    days.last = std::min(days.last, days.first + earlyDays);
  }
  const double fitting = std::max(0.01, (frame.plot.width() - px(36)) / (days.last - days.first + 1));
  std::tie(frame.firstDay, frame.dayWidth) = zoomed_.value_or(std::pair<double, double>(days.first.number(), fitting));
  return frame;
}

TimelineScene TimelineView::scene() const {
  const TimelineFrame now = frame();
  const auto first = static_cast<std::size_t>(verticalScrollBar()->value());
  const auto fitting = static_cast<std::size_t>(std::max(0.0, std::ceil(now.plot.height() / now.laneHeight)));
  std::vector<KeyIndex> visible;
  for (std::size_t lane = first; lane < std::min(first + fitting, laneCount()); ++lane) visible.push_back(keyAt(lane));
  return layOutTimeline(*state_, now, visible);
}

void TimelineView::updateScrollRange() {
  const int whole = std::max(1, static_cast<int>(frame().plot.height() / frame().laneHeight));
  verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(laneCount()) - whole));
  verticalScrollBar()->setPageStep(whole);
}

void TimelineView::show(double firstDay, double dayWidth) {
  const DayRange days = state_->workspace()->days();
  const double shown = (frame().plot.width() - px(36)) / dayWidth;
  const double latest = days.last.number() + 1 - shown;
  if (latest <= days.first.number()) return fit();
  zoomed_ = {std::clamp<double>(firstDay, days.first.number(), latest), dayWidth};
  viewport()->update();
}

void TimelineView::zoom(double factor, double aboutX) {
  const TimelineFrame now = frame();
  const double dayWidth = std::min<double>(now.dayWidth * factor, now.hasInstants ? px(24 * 60 * 60) : px(240));
  show(now.dayNumberAt(aboutX) - (aboutX - now.plot.left()) / dayWidth, dayWidth);
}

void TimelineView::revealDay(Day day) {
  const TimelineFrame now = frame();
  if (zoomed_ && day.isDate() &&
      (now.dayWidth > now.plot.width() / 2 ? now.dayAt(now.plot.left()) > day || now.dayAt(now.plot.right()) < day
                                           : now.xOf(day) < now.plot.left() || now.xOf(day + 1) > now.plot.right())) {
    show(day.number() - now.plot.width() / now.dayWidth / 3, now.dayWidth);
  }
  viewport()->update();
}

void TimelineView::revealSelection() {
  viewport()->update();
  const std::optional<Selection>& selection = state_->selection();
  const std::optional<std::size_t> found = selection ? laneOf(selection->key) : std::nullopt;
  if (!selection || !found || drag_ != Drag::None) return;
  const int lane = static_cast<int>(*found);
  QScrollBar* bar = verticalScrollBar();
  bar->setValue(std::clamp(bar->value(), lane - bar->pageStep() + 1, lane));
  if (selection->row) revealDay(selection->row->interval.start.day());
  if (selection->change) revealDay(selection->change->day());
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
  if (!state_->isOpen()) return;
  QPainter painter(viewport());
  paintTimeline(painter, scene(), *state_, style_);
  paintOverview(painter);
  if (drag_ == Drag::Change) paintDraggedChange(painter);
  if (isTabbedTo_) {
    painter.setClipping(false);
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(viewport()->rect());
  }
  if (laneCount() > 0) return;
  painter.setFont(font());
  painter.setPen(theme().muted);
  painter.drawText(frame().plot, Qt::AlignCenter,
                   state_->filter().isEmpty() ? say("There are no ids. Double-click here to add one.")
                                              : say("No id matches the filter."));
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) { updateScrollRange(); }

void TimelineView::wheelEvent(QWheelEvent* event) {
  const QPoint turn = event->angleDelta();
  const TimelineFrame now = frame();
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoom(std::pow(1.25, turn.y() / 120.0), std::max(event->position().x(), now.plot.left()));
  } else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
    show(now.firstDay - (turn.x() + turn.y()) / 2.0 / now.dayWidth, now.dayWidth);
  } else {
    QAbstractScrollArea::wheelEvent(event);
  }
}

bool TimelineView::grabsAsOf(QPointF point) const {
  const TimelineFrame now = frame();
  return point.x() >= now.plot.left() - px(4) &&
         (point.y() < now.plot.top() || std::abs(point.x() - now.asOfX(state_->asOf())) <= px(3));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  pressedAt_ = event->position();
  pressedChange_ = scene().hit(pressedAt_).value_or(Selection()).change;
  pressedDay_ = frame().firstDay;
  pressedLane_ = verticalScrollBar()->value();
  drag_ = pressedAt_.y() < frame().plot.top() && grabsAsOf(pressedAt_) ? Drag::AsOf : Drag::Undecided;
  mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved = event->position() - pressedAt_;
  const TimelineFrame now = frame();
  if (drag_ == Drag::Undecided && moved.manhattanLength() >= px(5))
    drag_ = pressedChange_ ? Drag::Change : (grabsAsOf(pressedAt_) ? Drag::AsOf : Drag::Pan);
  if (drag_ == Drag::Change) {
    const DayRange days = editableDays(state_->dataset());
    const Day from = pressedChange_->day();
    draggedDays_ = std::clamp(from + qRound(moved.x() / now.dayWidth), days.first, days.last) - from;
    viewport()->update();
  }
  if (drag_ == Drag::AsOf) state_->setAsOf(now.dayAt(std::min(event->position().x(), now.plot.right() - px(37))));
  if (drag_ == Drag::Pan) {
    show(pressedDay_ - moved.x() / now.dayWidth, now.dayWidth);
    verticalScrollBar()->setValue(pressedLane_ - qRound(moved.y() / now.laneHeight));
  }
  const bool onAsOf = drag_ == Drag::AsOf || grabsAsOf(event->position());
  viewport()->setCursor(drag_ == Drag::Pan ? Qt::ClosedHandCursor : (onAsOf ? Qt::SizeHorCursor : Qt::ArrowCursor));
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
  if (drag_ == Drag::Undecided) state_->select(scene().hit(event->position()));
  if (drag_ == Drag::Change && draggedDays_ != 0) requestMove(*state_, *pressedChange_, draggedDays_);
  viewport()->update();
  drag_ = Drag::None;
  mouseMoveEvent(event);
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->position().y() < frame().plot.top()) return state_->setAsOf(std::nullopt);
  const std::optional<Selection> under = scene().hit(event->position());
  if (under && under->change) return requestRewrite(*state_, *under->change);
  requestNewChange(*state_, under ? std::optional(under->key) : std::nullopt, frame().dayAt(event->position().x()));
}

void TimelineView::selectLane(int offset) {
  if (laneCount() == 0) return;
  const std::optional<std::size_t> current = state_->selection() ? laneOf(state_->selection()->key) : std::nullopt;
  const long long lane = current ? static_cast<long long>(*current) + offset : verticalScrollBar()->value();
  state_->select(Selection{keyAt(std::clamp<long long>(lane, 0, static_cast<long long>(laneCount()) - 1))});
}

void TimelineView::selectVersion(int offset) {
  const std::optional<Selection> selection = state_->selection();
  if (!selection) return selectLane(0);
  std::vector<RowId> rows;
  state_->history().tableRows(selection->key, state_->cursor(), rows);
  if (rows.empty()) return;
  const auto current = std::ranges::find(rows, state_->selectedRow().value_or(noRow));
  const std::ptrdiff_t next = current == rows.end() && offset > 0 ? 0 : current - rows.begin() + offset;
  state_->select(Selection{selection->key,
                           state_->history().version(rows[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(rows) - 1)])});
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  const double lineX = std::clamp(frame().asOfX(state_->asOf()), frame().plot.left(), frame().plot.right());
  switch (event->key()) {
    case Qt::Key_Up: return selectLane(-1);
    case Qt::Key_Down: return selectLane(1);
    case Qt::Key_Left: return selectVersion(-1);
    case Qt::Key_Right: return selectVersion(1);
    case Qt::Key_Home: return verticalScrollBar()->setValue(0);
    case Qt::Key_End: return verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(1.5, lineX);
    case Qt::Key_Minus: return zoom(1 / 1.5, lineX);
    default: QAbstractScrollArea::keyPressEvent(event);
  }
}

void TimelineView::focusInEvent(QFocusEvent* event) {
  isTabbedTo_ = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
  viewport()->update();
}

void TimelineView::focusOutEvent(QFocusEvent* /*event*/) {
  isTabbedTo_ = false;
  viewport()->update();
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (const std::optional<Selection> under = scene().hit(event->pos())) {
    const bool pinned = std::ranges::count(state_->pinned(), under->key) > 0;
    menu->addAction(pinned ? say("Unpin this id") : say("Pin this id, and stop when it changes"),
                    [this, key = under->key] { state_->togglePinned(key); });
  }
  const Day day = frame().dayAt(event->pos().x());
  if (state_->workspace()->days().contains(day))
    menu->addAction(say("Query as of %1", day), [this, day] { state_->setAsOf(day); });
  menu->addAction(say("Fit all days"), [this] { fit(); });
  menu->addSeparator();
  addEditActions(*menu, *state_, scene().hit(event->pos()), day);
  menu->popup(event->globalPos());
}

bool TimelineView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const std::optional<Selection> under = scene().hit(help->pos());
  QString text = help->pos().y() < frame().plot.top()
                     ? say("Drag to query another day. Double-click to follow the jobs again.")
                     : QString();
  if (under && under->row)
    text =
        datesText(state_->dataset(), under->row->interval) + u'\n' + valuesText(state_->dataset(), under->row->image());
  for (const Finding& finding :
       under && state_->findings() ? state_->findings()->audit->findingsOf(under->key) : std::span<const Finding>()) {
    if (finding.row == under->row)
      text = say("%1: %2", nameOf(finding.kind), describe(finding, state_->dataset())) + u'\n' + text;
  }
  if (under && under->change)
    text =
        changeText(state_->dataset(), *under->change) + u'\n' + valuesText(state_->dataset(), under->change->image());
  QToolTip::showText(help->globalPos(), plainTooltip(text), viewport());
  return true;
}

}  // namespace zl
