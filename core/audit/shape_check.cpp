#include "core/audit/shape_check.h"

#include "core/audit/bookkeeper.h"

namespace zl {
namespace {

/// A twin has the same values and start, and was closed. It sorts before the open row.
bool hasClosedTwin(const Versions& rows, std::size_t open) {
  const Version& row = rows[open];
  if (!row.interval.isOpen()) return false;
  for (std::size_t at = open; at-- > 0;) {
    if (rows[at].interval.start != row.interval.start) break;
    const Interval twin = rows[at].interval;
    if (!twin.isOpen() && twin.end > twin.start && twin.start.day().isPlausible() && twin.end.day().isPlausible() &&
        rows[at].image() == row.image())
      return true;
  }
  return false;
}

}  // namespace

void removeProvenSurplus(Versions& rows) {
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (std::size_t at = rows.size(); at-- > 1;) {
    if (hasClosedTwin(rows, at)) rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

ShapeCheck::ShapeCheck(const Dataset& dataset, Day through)
    : dataset_(&dataset),
      through_(through),
      cuts_(dataset.conventions, {std::min(dataset.tableDays.first, dataset.loadedOn), through}) {}

void ShapeCheck::check(KeyIndex key, const Versions& rows, Findings& found) const {
  const bool keyless = !rows.empty() && dataset_->schema.lacksKey(rows.front().image());
  const std::size_t foundBefore = found.size();
  const Version* firstOpen = nullptr;
  const Version* furthest = nullptr;
  const Version* blamed = nullptr;
  const auto outlivesMonth = [&](const Version& row) {
    const Day cut = cuts_.after(row.interval.start.day());
    return cut < row.interval.end && cut <= through_;
  };
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Version& row = rows[at];
    const Day start = row.interval.start.day();
    const Day end = row.interval.end.day();
    const auto report = [&](FindingKind kind, Day day, const Version* other = nullptr) {
      found.push_back({row, other ? other->record : nullptr, key, day, kind});
    };
    if (keyless) {
      report(FindingKind::MissingKey, start);
    } else if (!dataset_->hasPossibleDates(row.interval)) {
      report(FindingKind::BadDate, start);
    } else if (at > 0 && row == rows[at - 1]) {
      report(FindingKind::DuplicateRow, start);
    } else if (row.interval.end <= row.interval.start) {
      report(FindingKind::EmptyInterval, end);
    } else {
      const Day cut = cuts_.after(start);
      if (end.isOpen() && cut <= through_) report(FindingKind::StaleOpen, cut);
      if (!end.isOpen() && cut < end) report(FindingKind::CrossesMonth, cut);
      if (end > Day::open()) report(FindingKind::MixedOpenEnds, start);

      const bool secondOpen = end.isOpen() && firstOpen;
      if (secondOpen) report(FindingKind::OpenTwice, start, firstOpen);
      if (end.isOpen() && !firstOpen) firstOpen = &row;
      if (furthest && row.interval.start < furthest->interval.end) {
        // A stale twin overlaps all that follows it, which stale-open has said already.
        if (cut <= through_ && hasClosedTwin(rows, at)) continue;
        const bool isTwin = hasClosedTwin(rows, at);
        // Of two rows that overlap, one that outlived its month is the one to blame.
        const bool blamesEarlier = outlivesMonth(*furthest) && !outlivesMonth(row);
        const bool isKnown = (secondOpen && furthest->interval.isOpen()) || (blamesEarlier && blamed == furthest);
        if (!isKnown) {
          blamed = blamesEarlier ? furthest : &row;
          const Day day = isTwin ? furthest->interval.end.day() : start;
          found.push_back({*blamed, (blamesEarlier ? row : *furthest).record, key, day, FindingKind::Overlap});
        }
        if (isTwin) continue;
      }
      if (!furthest || row.interval.end > furthest->interval.end) furthest = &row;
    }
  }
  if (!keyless && !dataset_->conventions.bookkeeping.empty())
    checkBookkeeping(dataset_->conventions, key, rows, found.size() == foundBefore, found);
}

void ShapeCheck::note(KeyIndex key, const Versions& rows, bool withSplits, Notes& notes) const {
  Moment reached = Day::unreadable(0);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const Version& row = rows[at];
    if (!dataset_->hasPossibleDates(row.interval) || row.interval.end <= row.interval.start) continue;
    const Day end = row.interval.end.day();
    if (!reached.isUnreadable() && reached < row.interval.start)
      notes.list.push_back({row, nullptr, key, reached.day(), FindingKind::Gap});
    if (withSplits && reached == row.interval.start && !cuts_.isAt(reached.day()) &&
        dataset_->schema.sameTracked(rows[at - 1].image(), row.image())) {
      notes.list.push_back({row, rows[at - 1].record, key, reached.day(), FindingKind::NeedlessSplit});
    }
    reached = std::max(reached, row.interval.end);
    if (!cuts_.isAt(end)) continue;
    auto count = std::ranges::find(notes.closedOut, end, &std::pair<Day, std::size_t>::first);
    ++(count == notes.closedOut.end() ? notes.closedOut.emplace_back(end, 0) : *count).second;
    std::size_t next = at + 1;
    while (next < rows.size() && rows[next].interval.start < end) ++next;
    if (next == rows.size() || rows[next].interval.start != end)
      notes.list.push_back({row, nullptr, key, end, FindingKind::NotCarried});
  }
}

}  // namespace zl
