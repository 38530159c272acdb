#include "core/engine/day_index.h"

#include "core/base/parallel.h"

namespace zl {

DayIndex::DayIndex(const Edition& edition, Day loadedOn, bool cutsInUtc) : first_(loadedOn) {
  const auto days = static_cast<std::size_t>(edition.until - loadedOn) + 2;
  const auto dayOf = [&](const Record* change) { return cutsInUtc ? change->dayInUtc() : change->day(); };
  struct Found {
    std::uint32_t day;
    std::uint32_t first;
    std::uint32_t count;
    KeyIndex key;
  };
  struct Share {
    Buffer<Found> found;
    std::vector<std::size_t> places;
  };
  const KeyedRecords& log = edition.changes;
  const std::size_t keysPerShare = 16 * keysPerPiece;
  auto shares = mapPieces<Share>(log.keyCount(), keysPerShare, [&](Piece piece, Share& share) {
    share.places.resize(days);
    share.found.reserve(log.ranges[piece.end - 1].end - log.ranges[piece.begin].begin);
    for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
      for (Records rest = log.visit(key); !rest.empty();) {
        const Day last = dayOf(rest.front());
        const Records together(rest.begin(), std::find_if(rest.begin() + 1, rest.end(),
                                                          [&](const Record* change) { return dayOf(change) > last; }));
        rest = rest.subspan(together.size());
        const auto day = static_cast<std::uint32_t>(std::max(0, last - loadedOn));
        share.found.push_back({day, static_cast<std::uint32_t>(together.data() - log.records.data()),
                               static_cast<std::uint32_t>(together.size()), key});
        ++share.places[day];
      }
    }
  });
  std::size_t total = 0;
  for (std::size_t day = 0; day < days; ++day) {
    starts_.push_back(total);
    for (Share& share : shares) total += std::exchange(share.places[day], total);
  }
  starts_.push_back(total);
  entries_.resize(total);
  forEachPiece(shares.size(), 1, [&](Piece piece) {
    Share& share = shares[piece.number];
    for (const Found& found : share.found)
      entries_[share.places[found.day]++] = {&log.records[found.first], found.count, found.key};
  });
}

std::span<const KeyChanges> DayIndex::on(Day day) const {
  const auto at = static_cast<std::size_t>(day - first_);
  if (day < first_ || at + 1 >= starts_.size()) return {};
  return {entries_.data() + starts_[at], entries_.data() + starts_[at + 1]};
}

}  // namespace zl
