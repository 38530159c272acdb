#include "ui/timeline/timeline_painter.h"

#include <QPainterPath>

#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

class Painter {
 public:
  Painter(QPainter& painter, const TimelineScene& scene, const AppState& state, const LaneStyle& style)
      : painter_(&painter), scene_(&scene), frame_(&scene.frame), state_(&state), style_(&style) {}

  void paint() {
    painter_->fillRect(painter_->viewport(), theme().surface);
    for (const Lane& lane : scene_->lanes) paintLaneName(lane);
    painter_->setClipRect(QRectF(frame_->plot.left() - px(5), 0, frame_->plot.width() + px(5), frame_->plot.bottom()));
    paintAxis();
    painter_->setRenderHint(QPainter::Antialiasing);
    barFont_.setPixelSize(px(12));
    for (const Lane& lane : scene_->lanes) {
      for (const Bar& bar : lane.bars) paintBar(bar);
    }
    paintAsOf();
    for (const Lane& lane : scene_->lanes) {
      for (const Bar& bar : lane.bars) paintBarText(bar);
    }
    for (const Lane& lane : scene_->lanes) {
      for (const Mark& mark : lane.marks) paintChange(mark);
    }
  }

 private:
  void paintLaneName(const Lane& lane) {
    const bool selected = state_->selection() && state_->selection()->key == lane.key;
    if (selected) painter_->fillRect(lane.rect, theme().selection);
    if (std::ranges::count(state_->pinned(), lane.key) > 0)
      painter_->fillRect(QRectF(0, lane.rect.top() + 3, px(3), lane.rect.height() - 6), theme().accent);
    painter_->setFont(selected ? boldFont() : QFont());
    if (lane.faulty) painter_->fillRect(QRectF(px(4), lane.rect.center().y() - px(2), px(5), px(5)), theme().removed);
    painter_->setPen(lane.faulty ? theme().removed : theme().text);
    const QRectF box(px(12), lane.rect.top(), frame_->plot.left() - px(18), lane.rect.height());
    painter_->drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                       painter_->fontMetrics().elidedText(style_->laneText(state_->dataset(), lane.key), Qt::ElideRight,
                                                          static_cast<int>(box.width())));
  }

  /// Zoomed in among instants, the axis has times of day too.
  void paintHours() {
    constexpr std::int64_t minute = 60 * Moment::perSecond;
    const double minuteWidth = frame_->dayWidth / (24 * 60);
    for (const std::int64_t step : {1, 5, 15, 60, 180, 360, 720}) {
      if (minuteWidth * static_cast<double>(step) < px(52)) continue;
      const auto first = static_cast<std::int64_t>(frame_->firstDay * 24 * 60) / step * step;
      for (Moment time(Day(0), first * minute); frame_->xOf(time) < frame_->plot.right(); time = time + step * minute) {
        if (time.sinceMidnight() != 0) paintTick(time, shortText(time).mid(6, 5), false);
      }
      return;
    }
  }

  void paintAxis() {
    if (frame_->hasInstants) paintHours();
    const QRectF& plot = frame_->plot;
    const Day first = frame_->dayAt(plot.left());
    const Day last = frame_->dayAt(plot.right());
    const double labelWidth = px(44);
    const bool byDay = frame_->dayWidth * 10 >= labelWidth;
    const double monthWidth = frame_->dayWidth * 30;
    const int monthsPerLabel = static_cast<int>(std::ceil(px(58) / monthWidth));
    const int daysPerLabel = static_cast<int>(std::ceil(labelWidth / frame_->dayWidth));
    for (Day month = first.firstOfMonth(); month <= last; month = month.firstOfNextMonth()) {
      const CivilDate date = month.civil();
      const bool labelled = (date.year * 12 + date.month - 1) % monthsPerLabel == 0;
      if (labelled || monthWidth > 12)
        paintTick(month, labelled ? (byDay ? shortText(month) : toText(month).left(7)) : QString(), true);
      if (!byDay) continue;
      const Day next = month.firstOfNextMonth();
      for (Day day = std::max(month + 1, first); day < next && day <= last; ++day) {
        const bool hasLabel = (day - month) % daysPerLabel == 0 && next - day >= daysPerLabel;
        if (hasLabel || frame_->dayWidth >= 12) paintTick(day, hasLabel ? shortText(day) : QString(), false);
      }
    }
  }

  void paintTick(Moment moment, const QString& label, bool startsMonth) {
    const double x = std::round(frame_->xOf(moment));
    const double top = frame_->plot.top();
    if (x < frame_->plot.left()) return;
    const double reach = label.isEmpty() ? 0 : px(18);
    painter_->fillRect(QRectF(x, top - reach, 1, frame_->plot.height() + reach),
                       startsMonth ? mixed(theme().muted, theme().surface, 0.4) : theme().grid);
    const QRectF box(x + 3, top - px(20), px(52), px(18));
    painter_->setFont(startsMonth ? boldFont(smallFont()) : smallFont());
    const QRectF used(box.topLeft(), QSizeF(painter_->fontMetrics().horizontalAdvance(label), box.height()));
    if (label.isEmpty() || used.intersects(asOfBadge()) || used.right() > frame_->plot.right()) return;
    painter_->setPen(startsMonth ? theme().text : theme().muted);
    painter_->drawText(box, Qt::AlignVCenter, label);
  }

  void paintBar(const Bar& bar) {
    if (bar.look == Bar::Look::Staged || bar.look == Bar::Look::Removed)
      return paintStrip(*painter_, bar.rect, bar.look);
    const QColor fill = fillOf(bar);
    QRectF rect = bar.rect;
    rect.setLeft(std::max(rect.left(), frame_->plot.left() - px(10)));
    rect.setRight(std::min(rect.right(), frame_->plot.right() + px(10)));
    painter_->setBrush(fill);
    QPen outline(Qt::NoPen);
    if (bar.look == Bar::Look::Expected) outline = QPen(theme().added, 1, Qt::DashLine);
    if (bar.faulty) outline = QPen(theme().removed, 1.3);
    if (bar.selected) outline = QPen(theme().accent, 2);
    painter_->setPen(outline);
    if (bar.row.interval.isOpen()) {
      const double neck = std::max(rect.left(), rect.right() - px(9));
      painter_->drawPolygon(QPolygonF{{rect.topLeft(),
                                       {neck, rect.top()},
                                       {rect.right(), rect.center().y()},
                                       {neck, rect.bottom()},
                                       rect.bottomLeft()}});
    } else if (rect.width() >= px(20) || outline.style() != Qt::NoPen) {
      painter_->drawRoundedRect(rect, 3, 3);
    } else {
      painter_->fillRect(rect.toRect(), fill);
    }
    if (bar.look == Bar::Look::Closed)
      painter_->fillRect(QRectF(rect.right() - px(3), rect.top(), px(3), rect.height()), theme().accent);
    if (bar.faulty) paintFaultCorner(*painter_, rect);
  }

  QColor fillOf(const Bar& bar) const {
    return bar.look == Bar::Look::Expected ? theme().surface
                                           : theme().series[style_->colourOf(bar.row.image()) % theme().series.size()];
  }

  void paintBarText(const Bar& bar) {
    const QRectF& rect = bar.rect;
    const int inset = px(bar.faulty ? 9 : (rect.width() > px(44) ? 6 : 3));
    QRectF box(QPointF(std::max(rect.left(), frame_->plot.left()) + inset, rect.top()),
               rect.bottomRight() - QPointF(2, 0));
    if (box.width() < px(16) || rect.height() < px(10)) return;
    painter_->setFont(rect.height() < px(15) ? tinyFont() : barFont_);
    const auto put = [&](const QString& text, const QColor& colour, bool mayElide) {
      const int width = painter_->fontMetrics().horizontalAdvance(text);
      if (width > box.width() && !mayElide) return;
      const QString shown = painter_->fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(box.width()) + 1);
      // The as-of line passes behind a label.
      const double lineX = frame_->asOfX(state_->asOf());
      if (lineX > box.left() - 1 && lineX < std::min(box.right(), box.left() + width))
        painter_->fillRect(QRectF(lineX - 2, box.top() + 2, 4, box.height() - 4), fillOf(bar));
      painter_->setPen(colour);
      if (shown.size() > 1 || shown == text)
        painter_->drawText(box, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, shown);
      box.setLeft(box.left() + width + px(5));
    };
    if (bar.look == Bar::Look::Added) put(QStringLiteral("✚"), theme().added, false);
    put(style_->barText(bar.row.image()), theme().text, true);
    if (bar.look == Bar::Look::Expected) put(say("expected"), theme().added, false);
    if (bar.carried) put(say("↳ carried"), mixed(theme().text, theme().muted, 0.7), false);
  }

  static QFont tinyFont() {
    QFont font;
    font.setPixelSize(px(10));
    return font;
  }

  void paintChange(const Mark& mark) {
    if (mark.selected) {
      painter_->setPen(QPen(theme().accent, 2));
      painter_->setBrush(theme().surface);
      painter_->drawEllipse(mark.centre, px(7), px(7));
    }
    paintMark(*painter_, mark.centre, mark.changes.back()->type, mark.hasRun);
  }

  QRectF asOfBadge() const {
    const double width = px(78);
    const double left = std::clamp(frame_->asOfX(state_->asOf()) - width / 2, frame_->plot.left() - px(4),
                                   std::max(frame_->plot.left(), frame_->plot.right() - width - 2));
    return {left, frame_->plot.top() - px(22), width, static_cast<double>(px(19))};
  }

  void paintAsOf() {
    const double x = frame_->asOfX(state_->asOf());
    const QRectF badge = asOfBadge();
    painter_->fillRect(QRectF(std::round(x) - 1, badge.bottom() - 1, 2, frame_->plot.bottom()), theme().asOf);
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(theme().asOf);
    painter_->drawRoundedRect(badge, 5, 5);
    painter_->setFont(boldFont(smallFont()));
    painter_->setPen(theme().onAccent);
    const QString text = say("as of %1", shortText(state_->asOf()));
    painter_->drawText(badge, Qt::AlignCenter,
                       x < frame_->plot.left() ? "‹ " + text : (x > frame_->plot.right() ? text + " ›" : text));
  }

  QPainter* painter_;
  const TimelineScene* scene_;
  const TimelineFrame* frame_;
  const AppState* state_;
  const LaneStyle* style_;
  QFont barFont_;
};

}  // namespace

void paintTimeline(QPainter& painter, const TimelineScene& scene, const AppState& state, const LaneStyle& style) {
  Painter(painter, scene, state, style).paint();
}

void paintMark(QPainter& painter, QPointF centre, RecordType type, bool hasRun) {
  const double size = px(7) / 2.0;
  if (type == RecordType::Delete) {
    painter.setPen(QPen(hasRun ? theme().removed : theme().muted, hasRun ? 2 : 1, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre + QPointF(-size, -size), centre + QPointF(size, size));
    painter.drawLine(centre + QPointF(-size, size), centre + QPointF(size, -size));
    return;
  }
  painter.setPen(hasRun ? QPen(Qt::NoPen) : QPen(theme().text, 1));
  painter.setBrush(hasRun ? theme().text : theme().surface);
  if (type == RecordType::Insert) {
    painter.drawPolygon(QPolygonF{
        {centre + QPointF(0, -size - 1), centre + QPointF(size + 1, size), centre + QPointF(-size - 1, size)}});
  } else {
    painter.drawEllipse(centre, size, size);
  }
}

void paintStrip(QPainter& painter, const QRectF& rect, Bar::Look look) {
  const bool staged = look == Bar::Look::Staged;
  const QColor colour = mixed(staged ? theme().accent : theme().removed, theme().surface, staged ? 0.15 : 0.35);
  painter.setPen(QPen(colour, staged ? 2.5 : 1.2, staged ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap));
  const double y = rect.center().y();
  painter.drawLine(QPointF(std::max(rect.left() + 1, 0.0), y),
                   QPointF(std::min<double>(rect.right() - 1, painter.viewport().width()), y));
}

}  // namespace zl
