#include "ui/partitions/matrix_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

int labelWidth() { return px(50); }
int labelHeight() { return px(18); }

/// 1234 is "1.2k".
QString compactCount(std::size_t count) {
  if (count < 1000) return QString::number(count);
  const bool millions = count >= 999'500;
  const double scaled = static_cast<double>(count) / (millions ? 1e6 : 1e3);
  return QString::number(scaled, 'f', scaled < 9.95 ? 1 : 0) + (millions ? u'M' : u'k');
}

QString foldedLabel(const Band& band) {
  const bool oneMonth = band.days.last - band.days.first < 31;
  return oneMonth ? monthText(band.month).left(3) : QString::number(band.month.civil().year);
}

}  // namespace

MatrixView::MatrixView(AppState& state) : state_(&state) {
  setAccessibleName(say("Partition matrix"));
  setFocusPolicy(Qt::TabFocus);
  movement_.setStartValue(0.0);
  movement_.setEndValue(1.0);
  movement_.setDuration(550);
  movement_.setEasingCurve(QEasingCurve::InOutCubic);
  connect(&movement_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
  connect(&movement_, &QVariantAnimation::finished, this, qOverload<>(&QWidget::update));

  const auto follow = [this] {
    chosenMonth_.reset();
    rebuild();
  };
  connect(&state, &AppState::workspaceChanged, this, follow);
  connect(&state, &AppState::asOfChanged, this, follow);
  connect(&state, &AppState::cursorChanged, this, [this, follow](StepIndex from) {
    follow();
    const JobRun& job = state_->job();
    movement_.stop();
    if (from + 1 >= job.firstStep && from < job.writeStep && state_->cursor() >= job.writeStep) movement_.start();
  });
  connect(&state, &AppState::queriedChanged, this, qOverload<>(&QWidget::update));
  connect(&state, &AppState::selectionChanged, this, &MatrixView::followSelection);
  connect(&state, &AppState::findingsChanged, this, &MatrixView::rebuild);
  connect(&state, &AppState::filterChanged, this, qOverload<>(&QWidget::update));
}

void MatrixView::followSelection() {
  const std::optional<Selection>& selection = state_->selection();
  if (selection && selection->row) {
    const Partition partition = state_->dataset().conventions.partitionOf(*selection->row);
    const Day day = partition.start == Partition::anyStart ? partition.end - 1 : partition.start;
    if (day.isPlausible()) chosenMonth_ = day.firstOfMonth();
  }
  rebuild();
}

void MatrixView::rebuild() {
  const bool closingOut = state_->job().kind == JobKind::CloseOut && state_->asOf() == state_->job().day;
  Day month = (state_->asOf() - (closingOut ? 1 : 0)).firstOfMonth();
  if (state_->hasFindings() && state_->asOf() == state_->job().day && state_->job().kind == JobKind::Open) {
    const Day worst =
        std::ranges::max(state_->findings()->byPartition, {}, &FindingGroup::count).example.row.interval.start.day();
    if (worst.isDate()) month = worst.firstOfMonth();
  }
  month = chosenMonth_.value_or(month);
  grid_ = MatrixGrid(state_->history(), state_->cursor(), state_->partitionSizes(), {month});
  update();
}

QRectF MatrixView::cellRect(std::size_t row, std::size_t column) const {
  // With no starts to go by, there is one row and room for whole words.
  const bool isOneRow = state_->dataset().conventions.partitionBy != PartitionBy::StartAndEnd;
  const double openWidth = px(state_->dataset().conventions.rewritesHistory() ? 90 : 40);
  const double gap = px(8);
  const double right = width() - px(10);
  const auto closedColumns = static_cast<double>(grid_.ends().size() - 1);
  const double cellWidth =
      std::min<double>(openWidth, (right - labelWidth() - openWidth - gap) / std::max(closedColumns, 1.0));
  const double cellHeight = std::min<double>(
      px(isOneRow ? 44 : 26),
      (height() - labelHeight() - 3) / static_cast<double>(std::max<std::size_t>(grid_.starts().size(), 1)));
  const double top = labelHeight() + cellHeight * static_cast<double>(row);
  const double inset = std::min(cellWidth, cellHeight) > 14 ? 1.5 : 0.5;
  const QRectF whole = column + 1 == grid_.ends().size()
                           ? QRectF(right - openWidth, top, openWidth, cellHeight)
                           : QRectF(right - openWidth - gap - cellWidth * (closedColumns - static_cast<double>(column)),
                                    top, cellWidth, cellHeight);
  return whole.adjusted(inset, inset, -inset, -inset)
      .translated(std::min(0.0, labelWidth() - (right - openWidth - gap - cellWidth * closedColumns)), 0);
}

void MatrixView::paintEvent(QPaintEvent* /*event*/) {
  if (!state_->isOpen()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (grid_.starts().empty()) {
    painter.setPen(theme().muted);
    painter.drawText(rect(), Qt::AlignCenter, say("The table has no partitions."));
    return;
  }
  paintAsOfBlock(painter);
  paintLabels(painter);
  painter.setFont(smallFont());
  for (std::size_t row = 0; row < grid_.starts().size(); ++row) {
    for (std::size_t column = 0; column < grid_.ends().size(); ++column) paintCell(painter, row, column);
  }
  paintFaults(painter);
  paintOutlines(painter);
  if (movement_.state() == QVariantAnimation::Running) paintMovingRows(painter);
}

void MatrixView::paintLabels(QPainter& painter) const {
  const auto put = [&](QRectF box, int alignment, const QString& text, const Band& band, QRectF& previous) {
    painter.setFont(band.days.first.isOpen() ? boldFont(smallFont()) : smallFont());
    const QRectF used = painter.boundingRect(box, alignment, text).adjusted(-px(3), 2, px(3), -2);
    if (used.intersects(previous)) return;
    previous = used;
    const bool unfolds = band.isFolded() && band.month.isDate();
    painter.setPen(unfolds ? theme().accent : (band.days.first.isOpen() ? theme().text : theme().muted));
    painter.drawText(box, alignment | Qt::TextDontClip, text);
  };
  QRectF previous;
  for (std::size_t row = 0; row < grid_.starts().size(); ++row) {
    const Band& band = grid_.starts()[row];
    const QRectF cell = cellRect(row, 0);
    QString text = band.isFolded() && band.month.isDate() ? foldedLabel(band) + " ▸" : shortText(band.days.first);
    if (band.days.first == Partition::anyStart) text = say("any");
    put({0, cell.top(), labelWidth() - px(5) * 1.0, cell.height()}, Qt::AlignRight | Qt::AlignVCenter, text, band,
        previous);
  }
  previous = {};
  for (std::size_t column = grid_.ends().size(); column-- > 0;) {
    const Band& band = grid_.ends()[column];
    const QRectF cell = cellRect(0, column);
    QString text = state_->dataset().conventions.shortEnd(band.days.first);
    if (band.days.first.isPlausible() && cell.width() < px(33)) text = text.right(2);
    if (band.isFolded() && band.month.isDate()) text = foldedLabel(band);
    put({cell.left(), 0, cell.width(), labelHeight() - 1.0}, Qt::AlignCenter, text, band, previous);
  }
}

/// The query reads what started by its day and ends after it: a block in the top right corner.
void MatrixView::paintAsOfBlock(QPainter& painter) const {
  const Day day = state_->asOf();
  const auto started = std::ranges::count_if(grid_.starts(), [&](const Band& band) { return band.days.first <= day; });
  if (started == 0 || state_->queried()) return;
  const QRectF block = cellRect(0, grid_.columnOf(day + 1)).united(cellRect(started - 1, grid_.ends().size() - 1));
  painter.setPen(QPen(theme().asOf, 1));
  painter.setBrush(theme().asOfSoft);
  painter.drawRoundedRect(block.adjusted(-2, -1.5, 3, 1.5), 4, 4);
}

void MatrixView::paintCell(QPainter& painter, std::size_t row, std::size_t column) const {
  const MatrixCell& cell = grid_.at(row, column);
  const QRectF box = cellRect(row, column);
  const double radius = box.height() > 14 ? 3 : 0;
  const auto label = [&](const QString& text, const QColor& colour) {
    if (painter.fontMetrics().horizontalAdvance(text) > box.width() || box.height() < px(12)) return;
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
  };
  if (cell.rows == 0 && cell.droppedRows == 0) {
    if (grid_.starts()[row].days.first >= grid_.ends()[column].days.last) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().sunken);
    painter.drawRoundedRect(box, radius, radius);
    return;
  }
  const double heat = grid_.heatOf(cell);
  painter.setBrush(cell.rows == 0 ? theme().surface : mixed(theme().heatLow, theme().heatHigh, heat));
  painter.setPen(cell.written ? QPen(theme().added, radius > 0 ? 2 : 1) : QPen(Qt::NoPen));
  if (cell.droppedRows > 0) painter.setPen(QPen(theme().removed, 1.3, Qt::DashLine));
  painter.drawRoundedRect(box, radius, radius);
  if (cell.rows == 0) return label(u'−' + compactCount(cell.droppedRows), theme().removed);
  label(compactCount(cell.rows), heat > 0.5 ? theme().onAccent : theme().text);
}

void MatrixView::paintFaults(QPainter& painter) const {
  if (!state_->hasFindings()) return;
  std::set<std::pair<std::size_t, std::size_t>> cells;
  for (const FindingGroup& group : state_->findings()->byPartition) {
    const Partition partition = group.partition;
    const std::pair cell(grid_.rowOf(partition.start), grid_.columnOf(partition.end));
    if (grid_.blockAt(cell.first, cell.second).contains(partition)) cells.insert(cell);
  }
  for (const auto& [row, column] : cells) paintFaultCorner(painter, cellRect(row, column));
}

void MatrixView::paintOutlines(QPainter& painter) const {
  painter.setBrush(Qt::NoBrush);
  const auto outline = [&](const PartitionBlock& block, const QPen& pen) {
    const QRectF first = cellRect(grid_.rowOf(block.starts.first), grid_.columnOf(block.ends.first));
    painter.setPen(pen);
    painter.drawRoundedRect(
        first.united(cellRect(grid_.rowOf(block.starts.last), grid_.columnOf(block.ends.last))).adjusted(-1, -1, 1, 1),
        3, 3);
  };
  std::set<std::pair<std::size_t, std::size_t>> queried;
  for (const PartitionId id : state_->queried().value_or(std::set<PartitionId>())) {
    const Partition partition = state_->history().partitions[id];
    if (queried.emplace(grid_.rowOf(partition.start), grid_.columnOf(partition.end)).second)
      outline(PartitionBlock::of(partition), QPen(theme().asOf, 1.5));
  }
  if (const std::optional<RowId> row = state_->selectedRow()) {
    outline(PartitionBlock::of(state_->history().partitions[state_->history().partitionOf(*row)]),
            QPen(theme().text, 2));
  }
  if (const auto& block = state_->filter().partitions) {
    const std::size_t row = grid_.rowOf(block->starts.first);
    const std::size_t column = grid_.columnOf(block->ends.first);
    if (grid_.blockAt(row, column).contains({block->starts.first, block->ends.first}))
      outline(*block, QPen(theme().text, 2, Qt::DotLine));
  }
  if (hasFocus() && std::cmp_less(focus_.first, grid_.starts().size()) &&
      std::cmp_less(focus_.second, grid_.ends().size())) {
    outline(grid_.blockAt(focus_.first, focus_.second), QPen(theme().accent, 2));
  }
}

/// A closed row leaves its open partition for the one that ends today. A rewind sends it back.
void MatrixView::paintMovingRows(QPainter& painter) const {
  const History& history = state_->history();
  const JobRun& job = state_->job();
  const bool rewinds = job.kind == JobKind::Rewind;
  const double share = movement_.currentValue().toDouble();
  std::set<std::pair<std::size_t, std::size_t>> moves;
  for (const PartitionChange& change : history.steps[rewinds ? job.lastStep : job.writeStep].partitions) {
    const Partition partition = history.partitions[change.partition];
    if (!partition.isOpen() && partition.start < job.day && job.kind != JobKind::Repair)
      moves.emplace(grid_.rowOf(partition.start), grid_.columnOf(partition.end));
  }
  painter.setPen(QPen(theme().surface, 1.5));
  painter.setBrush(theme().added);
  for (const auto& [row, column] : moves) {
    const QPointF open = cellRect(row, grid_.ends().size() - 1).center();
    const QPointF closed = cellRect(row, column).center();
    painter.drawEllipse(open + (closed - open) * (rewinds ? 1 - share : share), px(4), px(4));
  }
}

std::optional<MatrixView::Place> MatrixView::placeAt(QPointF point) const {
  if (!state_->isOpen() || grid_.starts().empty()) return std::nullopt;
  Place place{-1, -1};
  for (std::size_t row = 0; row < grid_.starts().size(); ++row) {
    if (const QRectF cell = cellRect(row, 0); point.y() >= cell.top() - 2 && point.y() <= cell.bottom() + 1)
      place.first = static_cast<int>(row);
  }
  for (std::size_t column = 0; column < grid_.ends().size(); ++column) {
    if (const QRectF cell = cellRect(0, column); point.x() >= cell.left() - 2 && point.x() <= cell.right() + 1)
      place.second = static_cast<int>(column);
  }
  return place == Place(-1, -1) ? std::nullopt : std::optional(place);
}

void MatrixView::activate(Place place) {
  const auto [row, column] = place;
  for (const Band* band : {row >= 0 ? &grid_.starts()[row] : nullptr, column >= 0 ? &grid_.ends()[column] : nullptr}) {
    if (band && band->isFolded() && band->month.isDate() && (row < 0 || column < 0)) {
      chosenMonth_ = band->month;
      return rebuild();
    }
  }
  if (row < 0 || column < 0) return;
  const MatrixCell& cell = grid_.at(row, column);
  const PartitionBlock block = grid_.blockAt(row, column);
  const bool clears = cell.rows + cell.droppedRows == 0 || state_->filter().partitions == block;
  state_->filterPartitions(clears ? std::nullopt : std::optional(block));
}

QString MatrixView::describe(Place place) const {
  if (place.first < 0 || place.second < 0) {
    const Band& band = place.first < 0 ? grid_.ends()[place.second] : grid_.starts()[place.first];
    return band.isFolded() && band.month.isDate() ? say("%1. Click to unfold.", band.days) : QString();
  }
  const MatrixCell& cell = grid_.at(place.first, place.second);
  if (cell.rows + cell.droppedRows == 0) return {};
  QStringList lines{grid_.blockAt(place.first, place.second).describe(state_->dataset().conventions)};
  if (cell.rows > 0)
    lines << (cell.partitions > 1 ? say("%1 in %2", rowsText(cell.rows), partitionsText(cell.partitions))
                                  : rowsText(cell.rows));
  std::size_t findings = 0;
  for (const FindingGroup& group :
       state_->findings() ? std::span(state_->findings()->byPartition) : std::span<const FindingGroup>()) {
    if (grid_.blockAt(place.first, place.second).contains(group.partition)) findings += group.count;
  }
  if (findings > 0) lines << findingsText(findings);
  if (cell.written) lines << say("Written by this step");
  if (cell.droppedRows > 0) lines << say("This step dropped %1", rowsText(cell.droppedRows));
  return lines.join(u'\n');
}

void MatrixView::mousePressEvent(QMouseEvent* event) {
  if (const std::optional<Place> place = placeAt(event->position())) activate(*place);
}

void MatrixView::keyPressEvent(QKeyEvent* event) {
  if (grid_.starts().empty()) return QWidget::keyPressEvent(event);
  const int key = event->key();
  const auto moved = [&](int at, int back, int forward, std::size_t count) {
    return std::clamp(at + (key == forward ? 1 : 0) - (key == back ? 1 : 0), 0, static_cast<int>(count) - 1);
  };
  focus_ = {moved(focus_.first, Qt::Key_Up, Qt::Key_Down, grid_.starts().size()),
            moved(focus_.second, Qt::Key_Left, Qt::Key_Right, grid_.ends().size())};
  setAccessibleDescription(describe(focus_));
  if (key == Qt::Key_Space || key == Qt::Key_Return)
    activate(grid_.starts()[focus_.first].isFolded() ? Place(focus_.first, -1) : focus_);
  update();
}

bool MatrixView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const std::optional<Place> place = placeAt(help->pos());
  QToolTip::showText(help->globalPos(), place ? plainTooltip(describe(*place)) : QString(), this);
  return true;
}

}  // namespace zl
