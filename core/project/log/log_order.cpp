#include "core/project/log/log_order.h"

#include <absl/container/flat_hash_set.h>

namespace zl {
namespace {

Moment timeOf(const KeyStep& step) { return step.row->origin.time; }

/// Whether the key is, after one step, as the next one says that it found it.
bool leadsTo(const KeyStep& step, const KeyStep& next) {
  if (next.record->type == RecordType::Insert) return step.record->isDelete();
  return !step.record->isDelete() && next.row->hasBefore() && next.row->before == step.row->after;
}

/// A row's time is that of its statement's start, so one that waited for a lock can seem older than the row before it.
bool follows(const KeyStep& step, const KeyStep& next) {
  constexpr std::int64_t longestWait = 3600 * Moment::perSecond;
  if (timeOf(next) > timeOf(step)) return true;
  if (timeOf(next) + longestWait < timeOf(step)) return false;
  if (step.row->sequence != 0 && next.row->sequence != 0)
    return std::pair(step.row->sequence, step.row->number) <= std::pair(next.row->sequence, next.row->number);
  return timeOf(next) == timeOf(step) || leadsTo(step, next);
}

std::size_t removeRepeats(std::vector<KeyStep>& steps) {
  absl::flat_hash_set<
      std::tuple<std::int64_t, std::uint64_t, std::uint32_t, RecordType, Image, Image, std::string_view>>
      seen;
  Moment latest = timeOf(steps.front());
  std::size_t kept = 0;
  for (const KeyStep step : steps) {
    const LoggedRow& row = *step.row;
    const bool isNew = seen.emplace(timeOf(step).micros(), row.sequence, row.number, RecordType{step.record->type},
                                    row.before, row.after, row.origin.transaction)
                           .second;
    // With no position to tell by, a value may really go to and fro within one second.
    if (!isNew && (row.isIdentified || timeOf(step) < latest || !leadsTo(steps[kept - 1], step))) continue;
    latest = std::max(latest, timeOf(step));
    steps[kept++] = step;
  }
  const std::size_t removed = steps.size() - kept;
  steps.resize(kept);
  return removed;
}

}  // namespace

std::size_t putInLogOrder(std::vector<KeyStep>& steps) {
  if (std::ranges::adjacent_find(steps, std::greater_equal(), timeOf) == steps.end()) return 0;
  const std::size_t removed = removeRepeats(steps);
  if (std::ranges::adjacent_find(steps, std::not_fn(follows)) != steps.end())
    std::ranges::stable_sort(steps, {},
                             [](const KeyStep& step) { return std::pair(timeOf(step), step.row->sequence); });
  return removed;
}

}  // namespace zl
