#include "core/audit/infer_conventions.h"

#include <map>

#include "core/model/version.h"

namespace zl {
namespace {

void sortedRows(const KeyedRecords& table, std::size_t key, Versions& rows) {
  rows.clear();
  for (const Record* record : table.visit(key)) {
    if (record->interval().isReadable()) rows.push_back({record, record->interval()});
  }
  std::sort(rows.begin(), rows.end());
}

/// A row that a close-out ended has a copy starting there, or a stale twin that was not dropped. A row that merely
/// changed on a 1st has neither, and says nothing about the layout.
bool wasClosedOut(const Version& row, const Versions& rows) {
  const auto hasCopyFrom = [&](Moment start) {
    const auto first =
        std::ranges::lower_bound(rows, start, {}, [](const Version& other) { return other.interval.start; });
    for (auto other = first; other != rows.end() && other->interval.start == start; ++other) {
      if (other->interval.end > row.interval.end && other->image() == row.image()) return true;
    }
    return false;
  };
  return hasCopyFrom(row.interval.end) || hasCopyFrom(row.interval.start);
}

}  // namespace

bool EndDateEvidence::isOverwhelming() const {
  const auto [fewer, more] = std::minmax(exclusiveJoins, inclusiveJoins);
  return more >= 100 + 2 * fewer;
}

EndDateEvidence weighEndDates(const KeyedRecords& rows, Grain grain) {
  // SQL Server's clock ticks in threes of milliseconds.
  std::map<std::int64_t, std::size_t> joins{{0, 0}, {1, 0}, {1000, 0}, {3000, 0}, {Moment::perSecond, 0}};
  if (grain == Grain::Day) joins = {{0, 0}, {Moment::perDay, 0}};
  Versions versions;
  for (std::size_t key = 0; key < rows.keyCount(); ++key) {
    sortedRows(rows, key, versions);
    for (std::size_t at = 1; at < versions.size(); ++at) {
      const auto gap = joins.find(versions[at].interval.start.micros() - versions[at - 1].interval.end.micros());
      if (gap != joins.end()) ++gap->second;
    }
  }
  const auto [tick, count] =
      *std::max_element(std::next(joins.begin()), joins.end(), [](auto a, auto b) { return a.second < b.second; });
  return {joins[0], count, tick};
}

DayRange strayDaysAmong(const std::set<Day>& days) {
  constexpr std::size_t mostStrays = 2;
  constexpr std::size_t busyDays = 5;
  const std::vector<Day> sorted(days.begin(), days.end());
  for (std::size_t strays = mostStrays; strays > 0; --strays) {
    if (sorted.size() < strays + busyDays) continue;
    const std::size_t first = sorted.size() - strays;
    const int lull = sorted[first] - sorted[first - 1];
    const int recentSpan = sorted[first - 1] - sorted[first - busyDays];
    if (lull > 300 && lull > 10 * recentSpan) return {sorted[first], sorted.back()};
  }
  return {};
}

std::optional<Day> inferBackdatedUntil(const std::set<Day>& starts, const std::set<Day>& ends) {
  if (starts.empty() || ends.empty()) return std::nullopt;
  const Day beforeFirstClose = *ends.begin() - 1;
  std::set<Day> earlierMonths;
  for (auto start = starts.begin(); start != starts.end() && *start < beforeFirstClose.firstOfMonth(); ++start)
    earlierMonths.insert(start->firstOfMonth());
  const bool startsAtTheBeginningOfTime = *starts.begin() <= Day(0);
  return earlierMonths.size() > 1 || startsAtTheBeginningOfTime ? std::optional(beforeFirstClose) : std::nullopt;
}

Layout inferLayout(const KeyedRecords& rows, DayRange days) {
  if (days.empty()) return Layout::Monthly;
  std::vector<Day> firsts;
  for (Day day = days.first.firstOfNextMonth(); day <= days.last; day = day.firstOfNextMonth()) firsts.push_back(day);
  struct Votes {
    std::size_t cut = 0;
    std::size_t spanned = 0;
    std::size_t lastVoter = static_cast<std::size_t>(-1);
  };
  std::vector<Votes> votes(firsts.size());
  bool anySpanned = false;
  Versions versions;
  for (std::size_t key = 0; key < rows.keyCount(); ++key) {
    sortedRows(rows, key, versions);
    const auto firstAfter = [&](Day day) {
      return static_cast<std::size_t>(std::ranges::upper_bound(firsts, day) - firsts.begin());
    };
    for (const Version& row : versions) {
      const std::size_t at = firstAfter(row.interval.end.day() - 1);
      if (at == firsts.size() || firsts[at] != row.interval.end.day() || !wasClosedOut(row, versions)) continue;
      votes[at].cut += std::exchange(votes[at].lastVoter, key) != key ? 1 : 0;
    }
    for (const Version& row : versions) {
      for (std::size_t at = firstAfter(row.interval.start.day());
           at < firsts.size() && firsts[at] < row.interval.end.day(); ++at) {
        anySpanned = true;
        votes[at].spanned += std::exchange(votes[at].lastVoter, key) != key ? 1 : 0;
      }
    }
  }
  const bool closedOut = std::ranges::any_of(votes, [](const Votes& first) { return first.cut > first.spanned; });
  return !anySpanned || closedOut ? Layout::Monthly : Layout::Continuous;
}

}  // namespace zl
