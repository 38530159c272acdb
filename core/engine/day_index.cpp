#include "core/engine/day_index.h"

#include "core/base/parallel.h"

namespace zl {

DayIndex::DayIndex(const Edition& edition, Day loadedOn, bool cutsInUtc)
    : first_(loadedOn), records_(edition.changes.records.data()) {
  const auto days = static_cast<std::size_t>(edition.until - loadedOn) + 2;
  const KeyedRecords& log = edition.changes;
  const std::size_t keysPerShare = 16 * keysPerPiece;

  // Noted so that the second pass need not fetch the records again.
  Buffer<std::uint32_t> dayOf(log.records.size());
  using Places = std::vector<std::size_t>;
  auto shares = mapPieces<Places>(log.keyCount(), keysPerShare, [&](Piece piece, Places& counts) {
    counts.resize(days);
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      int reached = -1;
      for (std::uint32_t at = log.ranges[key].begin; const Record* change : log.visit(key)) {
        const int day = std::max({0, reached, (cutsInUtc ? change->dayInUtc() : change->day()) - loadedOn});
        counts[day] += std::exchange(reached, day) != day ? 1 : 0;
        dayOf[at++] = day;
      }
    }
  });
  std::size_t total = 0;
  for (std::size_t day = 0; day < days; ++day) {
    starts_.push_back(total);
    for (Places& places : shares) total += std::exchange(places[day], total);
  }
  starts_.push_back(total);

  entries_.resize(total);
  forEachPiece(log.keyCount(), keysPerShare, [&](Piece piece) {
    for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
      const auto [begin, end] = log.ranges[key];
      for (std::uint32_t first = begin, at = begin + 1; at <= end; ++at) {
        if (at < end && dayOf[at] == dayOf[first]) continue;
        entries_[shares[piece.number][dayOf[first]]++] = {first, at - first, key};
        first = at;
      }
    }
  });
}

DayChanges DayIndex::on(Day day) const {
  const auto at = static_cast<std::size_t>(day - first_);
  if (day < first_ || at + 1 >= starts_.size()) return {records_, {}};
  return {records_, {entries_.data() + starts_[at], entries_.data() + starts_[at + 1]}};
}

}  // namespace zl
