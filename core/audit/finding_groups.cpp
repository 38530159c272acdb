#include "core/audit/finding_groups.h"

#include <array>
#include <map>

#include "core/base/words.h"

namespace zl {
namespace {

std::pair<std::int32_t, std::int32_t> identityOf(const Finding& finding, Grouping grouping) {
  if (grouping == Grouping::ByKind) return {static_cast<std::int32_t>(finding.kind), 0};
  if (grouping == Grouping::ByDay) return {finding.day.number(), 0};
  const Partition partition = Conventions::partitionOf(finding.row.interval);
  return {partition.start.number(), partition.end.number()};
}

}  // namespace

bool FindingGroup::contains(const Finding& finding) const {
  return identityOf(finding, grouping) == identityOf(example, grouping);
}

QString FindingGroup::title(const Conventions& conventions) const {
  if (grouping == Grouping::ByKind) return nameOf(example.kind);
  if (grouping == Grouping::ByDay) return toText(example.day);
  const Partition partition = Conventions::partitionOf(example.row.interval);
  return say("%1 → %2", shortText(partition.start), shortText(conventions.writtenEnd(partition.end)));
}

std::vector<FindingGroup> groupFindings(std::span<const Finding> findings, Grouping grouping) {
  struct Tally {
    const Finding* example = nullptr;
    std::array<std::size_t, static_cast<std::size_t>(FindingKind::NeedlessSplit) + 1> byKind{};
  };
  std::map<std::pair<std::int32_t, std::int32_t>, Tally> tallies;
  for (const Finding& finding : findings) {
    Tally& tally = tallies[identityOf(finding, grouping)];
    if (!tally.example) tally.example = &finding;
    ++tally.byKind[static_cast<std::size_t>(finding.kind)];
  }
  std::vector<FindingGroup> groups;
  for (const auto& [identity, tally] : tallies) {
    std::size_t count = 0;
    for (const std::size_t some : tally.byKind) count += some;
    groups.push_back({grouping, *tally.example, count,
                      static_cast<FindingKind>(std::ranges::max_element(tally.byKind) - tally.byKind.begin())});
  }
  return groups;
}

}  // namespace zl
