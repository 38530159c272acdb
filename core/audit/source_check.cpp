#include "core/audit/source_check.h"

#include "core/engine/lost_changes.h"

namespace zl {

SourceCheck::SourceCheck(const Dataset& dataset, Day through)
    : dataset_(&dataset),
      last_(std::min(through, dataset.latest().until)),
      fold_(dataset),
      hasSource_(dataset.hasSource()),
      hasDimension_(dataset.has(Role::Dimension)) {}

DayRange SourceCheck::judgedDays() const {
  return hasSource_ ? DayRange{dataset_->loadedOn + (hasDimension_ ? 0 : 1), last_} : DayRange();
}

Interval SourceCheck::window(const Versions& rows) const {
  Interval window{dataset_->loadedOn, last_ + 1};
  if (!dataset_->conventions.isInstant()) return window;
  for (const Version& row : rows) {
    for (const Moment moment : {row.interval.start, row.interval.end}) {
      if (moment.day() == dataset_->loadedOn) window.start = std::max(window.start, moment);
    }
  }
  return window;
}

bool SourceCheck::foldThrough(Day last, KeyIndex key, const Versions& rows, Versions& expected) const {
  expected.clear();
  if (judgedDays().empty() || (dataset_->pairing.sourceIsSample && dataset_->latest().changes.of(key).empty()))
    return false;
  if (!rows.empty() && dataset_->schema.lacksKey(rows.front().image())) return false;
  for (const Version& row : rows) {
    if (hasDimension_) break;
    const bool mayBeValid = row.interval.start.day() <= dataset_->loadedOn &&
                            (row.interval.end.day() > dataset_->loadedOn || row.interval.end.isUnreadable());
    if (mayBeValid && !dataset_->hasPossibleDates(row.interval)) return false;
    if (!row.interval.contains(dataset_->loadedOn) || dataset_->pairing.marksDeleted(row.image())) continue;
    if (!expected.empty() && !dataset_->pairing.sameValues(expected.back().image(), row.image())) return false;
    expected = {{row.record, {dataset_->loadedOn}}};
  }
  fold_.extend(key, last, expected);
  if (!expected.empty())
    expected.front().interval.start = std::max(expected.front().interval.start, window(rows).start);
  return true;
}

/// Empty for a row that says nothing about those days.
Interval SourceCheck::judgedPart(const Version& row, Interval window) const {
  if (!row.interval.isReadable() || dataset_->pairing.marksDeleted(row.image())) return {window.start, window.start};
  return {std::max(row.interval.start, window.start), std::min(row.interval.end, window.end)};
}

void SourceCheck::compare(KeyIndex key, const Versions& rows, const Versions& expected, Findings& found) const {
  if (rows == expected) return;
  const Interval judged = window(rows);
  const std::size_t firstFinding = found.size();
  std::vector<const Version*> storedAs(expected.size());
  std::vector<Interval> covered;
  for (const Version& row : rows) {
    const Interval part = judgedPart(row, judged);
    if (part.start >= part.end) continue;
    if (covered.empty() || covered.back().end < part.start) covered.push_back(part);
    covered.back().end = std::max(covered.back().end, part.end);

    std::optional<std::pair<Moment, const Record*>> firstWrong;
    const auto wrongAt = [&](Moment moment, const Record* source) {
      firstWrong = firstWrong.value_or(std::pair(moment, source));
    };
    FindingKind kind = FindingKind::ExtraRow;
    Moment reached = part.start;
    auto right =
        std::ranges::upper_bound(expected, part.start, {}, [](const Version& some) { return some.interval.end; });
    for (; right != expected.end() && right->interval.start < part.end; reached = right++->interval.end) {
      if (right->interval.start > reached) wrongAt(reached, nullptr);
      if (dataset_->pairing.sameValues(row.image(), right->image())) {
        kind = FindingKind::WrongDates;
        storedAs[right - expected.begin()] = &row;
      } else {
        if (kind == FindingKind::ExtraRow) kind = FindingKind::WrongValue;
        wrongAt(std::max(part.start, right->interval.start), right->record);
      }
    }
    if (reached < part.end) wrongAt(reached, nullptr);
    if (firstWrong) found.push_back({row, firstWrong->second, key, firstWrong->first.day(), kind});
  }

  for (std::size_t at = 0; at < expected.size(); ++at) {
    const Interval part = judgedPart(expected[at], judged);
    const auto cover = std::ranges::upper_bound(covered, part.start, {}, &Interval::end);
    const Moment firstMissing = cover != covered.end() && cover->start <= part.start ? cover->end : part.start;
    if (firstMissing >= part.end) continue;
    if (!storedAs[at]) {
      found.push_back({expected[at], nullptr, key, firstMissing.day(), FindingKind::MissingRow});
    } else if (std::ranges::count(std::span(found).subspan(firstFinding), *storedAs[at], &Finding::row) == 0) {
      found.push_back({*storedAs[at], expected[at].record, key, firstMissing.day(), FindingKind::WrongDates});
    }
  }
}

bool SourceCheck::verify(KeyIndex key, const Versions& rows, Findings& found) const {
  if (const auto lost = dataset_->befores.of(key).empty() ? std::nullopt : findContradiction(*dataset_, key, last_)) {
    found.push_back(
        {{lost->before, {lost->before->start}}, lost->earlier, key, lost->before->day(), FindingKind::LogIncomplete});
    return false;
  }
  if (!dataset_->dumpedOn || (dataset_->pairing.tableIsSample && dataset_->stored.of(key).empty())) return true;
  const Day day = *dataset_->dumpedOn;
  Versions logged;
  if (!foldThrough(day, key, rows, logged)) return true;
  const bool isLive = !logged.empty() && logged.back().interval.contains(day);
  const Records dumped = dataset_->dump.of(key);
  if (isLive == dumped.empty() ||
      (isLive && !dataset_->pairing.sameValues(logged.back().image(), dumped.front()->image()))) {
    const Version row = isLive ? logged.back() : Version{dumped.front(), {day}};
    found.push_back({row, isLive && !dumped.empty() ? dumped.front() : nullptr, key, day, FindingKind::LogIncomplete});
    return false;
  }
  return true;
}

}  // namespace zl
