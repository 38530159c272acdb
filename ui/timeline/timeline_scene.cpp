#include "ui/timeline/timeline_scene.h"

#include "core/engine/rules.h"
#include "core/project/debugging.h"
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
    // Between an overwrite and its drop, the rows on their way out must not crowd those that stay.
    const JobRun& job = state_->job();
    std::erase_if(rows_, [&](RowId row) {
      return state_->cursor() >= job.writeStep && history_->rows[row].removed == job.lastStep;
    });
    findings_ = state_->findings() ? state_->findings()->audit->findingsOf(key) : std::span<const Finding>();
    lane.faulty = !findings_.empty();
    addTableRows(lane, lane.faulty ? expectedRows(key) : Versions());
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

  /// The rows that the source calls for and the table lacks.
  Versions expectedRows(KeyIndex key) {
    const AuditedTable table = tableAt(*state_->workspace(), state_->findings()->step);
    if (!source_) source_.emplace(*table.dataset, table.through);
    Versions actual;
    Versions expected;
    table.rows(key, actual);
    removeProvenSurplus(actual);
    if (!source_->expect(key, actual, expected)) return {};
    const Interval judged = source_->window(actual);
    std::erase_if(expected, [&](const Version& right) {
      return std::ranges::any_of(actual, [&](const Version& row) {
        return std::max(row.interval.start, judged.start) == right.interval.start &&
               std::min(row.interval.end, judged.end) == std::min(right.interval.end, judged.end) &&
               table.dataset->pairing.sameValues(row.image(), right.image());
      });
    });
    return expected;
  }

  /// Overlapping rows take a track each, so that all are seen. Expected rows take the last.
  void addTableRows(Lane& lane, const Versions& expected) {
    std::vector<Moment> trackEnds;
    std::vector<std::size_t> tracks;
    for (const RowId row : rows_) {
      const Interval interval = history_->version(row).interval;
      auto free = std::ranges::find_if(trackEnds, [&](Moment end) { return end <= interval.start; });
      if (free == trackEnds.end()) free = trackEnds.insert(free, Moment());
      *free = std::max(interval.end, interval.start + 1);
      tracks.push_back(static_cast<std::size_t>(free - trackEnds.begin()));
    }
    const auto trackCount =
        static_cast<double>(std::max<std::size_t>(trackEnds.size(), 1) + (expected.empty() ? 0 : 1));
    const bool split = trackCount > 1;
    const double height = std::min<double>(px(22), (lane.rect.height() - px(split ? 5 : 10)) / trackCount);
    const double top = lane.rect.center().y() - height * trackCount / 2;
    for (const Version& row : expected) {
      lane.bars.push_back(
          {span(row.interval, top + height * (trackCount - 1), std::max(1.0, height - 1)), row, Bar::Look::Expected});
      lane.bars.back().selected = !selectedRow_ && state_->selection() && state_->selection()->row == row;
    }
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      const Version row = history_->version(rows_[at]);
      Bar bar{
          span(row.interval, top + height * static_cast<double>(tracks[at]), std::max(1.0, height - (split ? 1 : 0))),
          row};
      if (history_->writtenAt(rows_[at]) == state_->cursor() && state_->cursor() > 0)
        bar.look = row.interval.isOpen() ? Bar::Look::Added : Bar::Look::Closed;
      bar.carried = state_->dataset().conventions.layout == Layout::Monthly && continuesEarlierRow(at);
      bar.selected = rows_[at] == selectedRow_;
      bar.faulty = std::ranges::any_of(
          findings_, [&](const Finding& finding) { return finding.isInTable() && finding.row == row; });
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
      return history_->steps[cursor].kind == StepKind::Overwrite && state_->job().kind != JobKind::Repair &&
             std::ranges::any_of(
                 rows_, [&](RowId row) { return history_->version(row).interval.start == gone.interval.start; });
    };
    history_->forEachRow(lane.key, [&](RowId id) {
      const HistoryRow& row = history_->rows[id];
      const Version version = history_->version(id);
      const bool staged = history_->stagedAt(id) <= cursor && cursor < history_->writtenAt(id);
      const bool doomed =
          cursor >= state_->job().writeStep && row.removed == state_->job().lastStep && row.removed > cursor;
      if (!staged && !doomed && (row.removed != cursor || isReplaced(version))) return;
      lane.bars.push_back({span(version.interval, lane.rect.bottom() - px(4), px(3)), version,
                           staged ? Bar::Look::Staged : Bar::Look::Removed});
    });
  }

  void addMarks(Lane& lane) const {
    const JobRun& job = state_->job();
    const bool written = state_->cursor() >= job.writeStep;
    const JobRun& settled = written ? job : history_->jobAt(job.firstStep - 1);
    const Day ranThrough = settled.through;
    // A corrected log is drawn as soon as it is loaded, and its days count as not run until they are rerun.
    const Workspace& workspace = *state_->workspace();
    const Edition& edition = workspace.editionAt(state_->cursor());
    const Record* selected = state_->selection() ? state_->selection()->change : nullptr;

    const Records all = edition.changes.of(lane.key);
    const Day first = std::max(frame_->dayAt(frame_->plot.left()), state_->dataset().loadedOn + 1);
    for (auto next = std::ranges::lower_bound(all, first, {}, &Record::day); next != all.end();) {
      const Day day = (*next)->day();
      const double x = frame_->xOf((*next)->start);
      if (x > frame_->plot.right()) break;
      Records rest(next, all.end());
      const Records changes = takeNextMoment(rest);
      next += static_cast<std::ptrdiff_t>(changes.size());
      const QPointF centre = changes.back()->isDelete()
                                 ? QPointF(x + std::min<double>(px(8), frame_->dayWidth / 2), lane.rect.center().y())
                                 : QPointF(x, std::max<double>(lane.rect.top() + px(5),
                                                               lane.faulty ? 0 : lane.rect.center().y() - px(11)));
      const bool isSelected =
          selected && selected->start == changes.front()->start && state_->selection()->key == lane.key;
      if (!isSelected && !lane.marks.empty() && std::abs(centre.x() - lane.marks.back().centre.x()) < px(5)) continue;
      lane.marks.push_back({centre, changes, day <= ranThrough && !workspace.staleDays.contains(day), isSelected});
    }
  }

  const AppState* state_;
  const History* history_;
  const TimelineFrame* frame_;
  std::optional<RowId> selectedRow_;
  std::vector<RowId> rows_;
  std::span<const Finding> findings_;
  std::optional<SourceCheck> source_;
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
