#pragma once

#include <QRectF>
#include <cmath>
#include <optional>
#include <vector>

#include "ui/state/app_state.h"

namespace zl {

/// Where days and lanes fall in the viewport.
struct TimelineFrame {
  /// The area of the bars: right of the lane names and below the axis.
  QRectF plot;
  double laneHeight = 1;
  /// The day number at the plot's left edge.
  double firstDay = 0;
  double dayWidth = 1;
  bool hasInstants = false;

  double xOf(Moment moment) const {
    const double x = plot.left() + (static_cast<double>(moment.micros()) / Moment::perDay - firstDay) * dayWidth;
    return std::clamp(x, -1e4, plot.right() + 1e4);
  }
  double dayNumberAt(double x) const { return firstDay + (x - plot.left()) / dayWidth; }
  Day dayAt(double x) const { return Day(static_cast<std::int32_t>(std::floor(dayNumberAt(x)))); }
  /// The as-of line stands in the middle of its day, or at the end of it where versions change during a day.
  double asOfX(Day day) const { return xOf(day) + (hasInstants ? dayWidth - 1 : dayWidth / 2); }
};

struct Bar {
  enum class Look : std::uint8_t { Plain, Added, Closed, Staged, Removed, Expected };

  QRectF rect;
  Version row;
  Look look = Look::Plain;
  /// A close-out's copy of the bar before it.
  bool carried = false;
  bool selected = false;
  bool faulty = false;
};

/// One key's changes of one day, or of one instant.
struct Mark {
  QPointF centre;
  Records changes;
  bool hasRun = false;
  bool selected = false;
};

struct Lane {
  KeyIndex key = 0;
  QRectF rect;
  std::vector<Bar> bars;
  std::vector<Mark> marks;
  bool faulty = false;
};

/// What the timeline draws, as plain shapes. Painting and clicking both read it, so what is seen can be clicked.
struct TimelineScene {
  TimelineFrame frame;
  std::vector<Lane> lanes;

  std::optional<Selection> hit(QPointF point) const;
};

TimelineScene layOutTimeline(const AppState& state, const TimelineFrame& frame, std::span<const KeyIndex> visibleKeys);

}  // namespace zl
