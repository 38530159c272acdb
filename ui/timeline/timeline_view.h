#pragma once

#include <QAbstractScrollArea>
#include <optional>

#include "ui/timeline/lane_style.h"
#include "ui/timeline/timeline_scene.h"

namespace zl {

/// A lane for each key. It scrolls by lane number and lays out only what is visible, so the number of keys is no cost.
class TimelineView : public QAbstractScrollArea {
 public:
  explicit TimelineView(AppState& state);

  /// Nothing means every key, in order.
  void setLanes(std::optional<std::vector<KeyIndex>> keys);
  std::size_t laneCount() const;
  const LaneStyle& laneStyle() const { return style_; }
  void colourBy(std::size_t column);
  void fit();
  void remember(QJsonObject& view) const;
  void recall(const QJsonObject& view);

  TimelineScene scene() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  enum class Drag : std::uint8_t { None, Undecided, Pan, AsOf, Change };

  void adoptWorkspace(bool fresh);
  TimelineFrame frame() const;
  KeyIndex keyAt(std::size_t lane) const { return keys_ ? (*keys_)[lane] : static_cast<KeyIndex>(lane); }
  std::optional<std::size_t> laneOf(KeyIndex key) const;
  bool grabsAsOf(QPointF point) const;
  void paintOverview(QPainter& painter) const;
  void paintDraggedChange(QPainter& painter) const;
  void updateOverview();
  void updateScrollRange();
  void show(double firstDay, double dayWidth);
  void zoom(double factor, double aboutX);
  void revealSelection();
  void revealDay(Day day);
  void selectLane(int offset);
  void selectVersion(int offset);

  AppState* state_;
  LaneStyle style_;
  std::optional<std::vector<KeyIndex>> keys_;
  int nameWidth_ = 0;
  bool wasEmpty_ = false;
  bool isTabbedTo_ = false;
  /// The first day and the day width, once the user has zoomed or panned. Until then the days fit.
  std::optional<std::pair<double, double>> zoomed_;
  bool fitsAllDays_ = false;
  /// For each of a few hundred equal stretches of lanes, whether it has a finding.
  std::vector<bool> overview_;
  Drag drag_ = Drag::None;
  QPointF pressedAt_;
  const Record* pressedChange_ = nullptr;
  int draggedDays_ = 0;
  double pressedDay_ = 0;
  int pressedLane_ = 0;
};

}  // namespace zl
