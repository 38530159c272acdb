#include "ui/timeline/timeline_scene.h"

#include "ui/theme/theme.h"

namespace zl {
namespace {

class LaneBuilder {
 public:
  LaneBuilder(const AppState& state, const TimelineFrame& frame)
      : state_(&state), history_(&state.history()), frame_(&frame), selectedRow_(state.selectedRow()) {}

  Lane build(KeyIndex key, double top) {
    Lane lane{key, {0, top, frame_->plot.right(), frame_->laneHeight}, {}, {}};
    history_->tableRows(key, state_->cursor(), rows_);
    addTableRows(lane);
    addPassingRows(lane);
    addMarks(lane);
    std::erase_if(lane.bars, [&](const Bar& bar) {
      return bar.rect.right() < frame_->plot.left() || bar.rect.left() > frame_->plot.right();
    });
    return lane;
  }

 private:
  QRectF span(Interval interval, double top, double height) const {
    const double left = frame_->xOf(interval.start);
    const double right = interval.isOpen() ? frame_->plot.right() - px(4) : frame_->xOf(interval.end);
    const double gap = frame_->dayWidth > 6 ? 1 : 0;
    return {left + gap, top, std::max(right - left - 2 * gap, interval.end > interval.start ? 1.5 : px(4)), height};
  }

  /// Overlapping rows take a track each, so that all are seen.
  void addTableRows(Lane& lane) {
    std::vector<Moment> trackEnds;
    std::vector<std::size_t> tracks;
    for (const RowId row : rows_) {
      const Interval interval = history_->version(row).interval;
      auto free = std::ranges::find_if(trackEnds, [&](Moment end) { return end <= interval.start; });
      if (free == trackEnds.end()) free = trackEnds.insert(free, Moment());
      *free = std::max(interval.end, Moment(interval.start.day(), 1));
      tracks.push_back(static_cast<std::size_t>(free - trackEnds.begin()));
    }
    const bool split = trackEnds.size() > 1;
    const double top = lane.rect.top() + px(split ? 3 : 5);
    const double height =
        (lane.rect.height() - px(split ? 4 : 10)) / static_cast<double>(std::max<std::size_t>(trackEnds.size(), 1));
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      const Version row = history_->version(rows_[at]);
      Bar bar{
          span(row.interval, top + height * static_cast<double>(tracks[at]), std::max(1.0, height - (split ? 1 : 0))),
          row};
      if (history_->writtenAt(rows_[at]) == state_->cursor() && state_->cursor() > 0)
        bar.look = row.interval.isOpen() ? Bar::Look::Added : Bar::Look::Closed;
      bar.carried = state_->dataset().conventions.layout == Layout::Monthly && continuesEarlierRow(at);
      bar.selected = rows_[at] == selectedRow_;
      lane.bars.push_back(bar);
    }
  }

  bool continuesEarlierRow(std::size_t at) const {
    const Version row = history_->version(rows_[at]);
    for (std::size_t earlier = at - std::min<std::size_t>(at, 3); earlier < at; ++earlier) {
      const Version before = history_->version(rows_[earlier]);
      if (before.interval.end == row.interval.start && before.image() == row.image()) return true;
    }
    return false;
  }

  /// Rows on their way in or out run as a strip below the bars.
  void addPassingRows(Lane& lane) const {
    const StepIndex cursor = state_->cursor();
    const auto isReplaced = [&](const Version& gone) {
      return history_->steps[cursor].kind != StepKind::Drop && std::ranges::any_of(rows_, [&](RowId row) {
               return history_->version(row).interval.start == gone.interval.start;
             });
    };
    history_->forEachRow(lane.key, [&](RowId id) {
      const HistoryRow& row = history_->rows[id];
      const Version version = history_->version(id);
      const bool staged = row.staged <= cursor && cursor < history_->writtenAt(id);
      if (!staged && (row.removed != cursor || isReplaced(version))) return;
      lane.bars.push_back({span(version.interval, lane.rect.bottom() - px(4), px(3)), version,
                           staged ? Bar::Look::Staged : Bar::Look::Removed});
    });
  }

  void addMarks(Lane& lane) const {
    const JobRun& job = state_->job();
    const bool written = state_->cursor() >= job.writeStep;
    Day ranThrough = written ? job.day : job.day - 1;
    if (job.kind == JobKind::Rewind) ranThrough = written ? job.day - 1 : history_->jobAt(job.firstStep - 1).day;
    const Record* selected = state_->selection() ? state_->selection()->change : nullptr;

    const Records all = state_->workspace()->editionAt(state_->cursor()).changes.of(lane.key);
    const Day first = std::max(frame_->dayAt(frame_->plot.left()), state_->dataset().loadedOn + 1);
    for (auto next = std::ranges::lower_bound(all, first, {}, &Record::day); next != all.end();) {
      const Day day = (*next)->day();
      const double x = frame_->xOf(day);
      if (x > frame_->plot.right()) break;
      const Records changes = changesOn({next, all.end()}, day);
      next += static_cast<std::ptrdiff_t>(changes.size());
      const QPointF centre = changes.back()->isDelete()
                                 ? QPointF(x + std::min<double>(px(8), frame_->dayWidth / 2), lane.rect.center().y())
                                 : QPointF(x, lane.rect.top() + px(5));
      const bool isSelected = selected && selected->day() == day && state_->selection()->key == lane.key;
      if (!isSelected && !lane.marks.empty() && std::abs(centre.x() - lane.marks.back().centre.x()) < px(5)) continue;
      lane.marks.push_back({centre, changes, day <= ranThrough, isSelected});
    }
  }

  const AppState* state_;
  const History* history_;
  const TimelineFrame* frame_;
  std::optional<RowId> selectedRow_;
  std::vector<RowId> rows_;
};

}  // namespace

std::optional<Selection> TimelineScene::hit(QPointF point) const {
  const auto lane = std::ranges::find_if(lanes, [&](const Lane& some) { return some.rect.contains(point); });
  if (lane == lanes.end()) return std::nullopt;
  if (point.x() < frame.plot.left()) return Selection{lane->key};
  for (const Mark& mark : lane->marks) {
    if ((mark.centre - point).manhattanLength() <= px(6)) return Selection{lane->key, {}, mark.changes.back()};
  }
  for (const Bar& bar : lane->bars) {
    if (bar.rect.adjusted(-1, 0, 1, 0).contains(point)) return Selection{lane->key, bar.row};
  }
  return Selection{lane->key};
}

TimelineScene layOutTimeline(const AppState& state, const TimelineFrame& frame, std::span<const KeyIndex> visibleKeys) {
  TimelineScene scene{frame, {}};
  LaneBuilder builder(state, frame);
  for (const KeyIndex key : visibleKeys) {
    scene.lanes.push_back(
        builder.build(key, frame.plot.top() + frame.laneHeight * static_cast<double>(scene.lanes.size())));
  }
  return scene;
}

}  // namespace zl
