#pragma once

#include <QPainter>

#include "ui/timeline/lane_style.h"
#include "ui/timeline/timeline_scene.h"

namespace zl {

void paintTimeline(QPainter& painter, const TimelineScene& scene, const AppState& state, const LaneStyle& style);

/// The shape of a change, which the legend draws too. A hollow one has not run yet.
void paintMark(QPainter& painter, QPointF centre, RecordType type, bool hasRun);
void paintStrip(QPainter& painter, const QRectF& rect, Bar::Look look);

}  // namespace zl
