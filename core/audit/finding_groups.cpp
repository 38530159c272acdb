#include "core/audit/finding_groups.h"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>

#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

Partition identityOf(const Finding& finding, Grouping grouping, const Conventions& conventions) {
  if (grouping == Grouping::ByPartition) return conventions.partitionOf(finding.row);
  return {grouping == Grouping::ByDay ? finding.day : Day(static_cast<std::int32_t>(finding.kind)), {}};
}

}  // namespace

bool FindingGroup::contains(const Finding& finding, const Conventions& conventions) const {
  return identityOf(finding, grouping, conventions) == identityOf(example, grouping, conventions);
}

QString FindingGroup::title(const Conventions& conventions) const {
  if (grouping == Grouping::ByKind) return nameOf(example.kind);
  if (grouping == Grouping::ByDay) return toText(example.day);
  return conventions.shortName(partition);
}

std::vector<FindingGroup> groupFindings(std::span<const Finding> findings, Grouping grouping,
                                        const Conventions& conventions) {
  struct Tally {
    const Finding* example = nullptr;
    std::array<std::size_t, static_cast<std::size_t>(FindingKind::NeedlessSplit) + 1> byKind{};
  };
  using Tallies = absl::flat_hash_map<std::pair<std::int32_t, std::int32_t>, Tally>;
  std::map<Partition, Tally> tallies;
  for (const Tallies& some : mapPieces<Tallies>(findings.size(), 1 << 19, [&](Piece piece, Tallies& found) {
         for (const Finding& finding : findings.subspan(piece.begin, piece.end - piece.begin)) {
           const Partition identity = identityOf(finding, grouping, conventions);
           Tally& tally = found[{identity.start.number(), identity.end.number()}];
           if (!tally.example) tally.example = &finding;
           ++tally.byKind[static_cast<std::size_t>(finding.kind)];
         }
       })) {
    for (const auto& [numbers, part] : some) {
      Tally& tally = tallies[identityOf(*part.example, grouping, conventions)];
      if (!tally.example) tally.example = part.example;
      std::ranges::transform(tally.byKind, part.byKind, tally.byKind.begin(), std::plus());
    }
  }
  std::vector<FindingGroup> groups;
  for (const auto& [identity, tally] : tallies) {
    std::size_t count = 0;
    for (const std::size_t some : tally.byKind) count += some;
    groups.push_back({grouping, *tally.example, count,
                      static_cast<FindingKind>(std::ranges::max_element(tally.byKind) - tally.byKind.begin()),
                      conventions.partitionOf(tally.example->row)});
  }
  return groups;
}

}  // namespace zl
