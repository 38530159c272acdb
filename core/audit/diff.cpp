#include "core/audit/diff.h"

#include <map>

#include "core/base/parallel.h"
#include "core/engine/rules.h"

namespace zl {
namespace {

/// Both lists are sorted by `less`. Equal rows cancel one for one.
template <class Less>
void appendUnmatched(KeyIndex key, const Versions& before, const Versions& after, Less less, ListedRows& found) {
  const auto first = std::ssize(found);
  auto old = before.begin();
  auto now = after.begin();
  while (old != before.end() || now != after.end()) {
    if (now == after.end() || (old != before.end() && less(*old, *now))) {
      found.push_back({*old++, key, Side::Before});
    } else if (old == before.end() || less(*now, *old)) {
      found.push_back({*now++, key, Side::After});
    } else {
      ++old;
      ++now;
    }
  }
  // A row that changed reads as removed, then added.
  if (std::ssize(found) - first < 2) return;
  std::stable_sort(found.begin() + first, found.end(), [](const ListedRow& a, const ListedRow& b) {
    return std::tie(a.row.interval.start, a.side) < std::tie(b.row.interval.start, b.side);
  });
}

template <class CompareKey>
Diff diffKeys(std::size_t keyCount, const Conventions& conventions, Progress& progress, CompareKey compareKey) {
  Diff diff;
  diff.rows = concatenated(mapPieces<ListedRows>(keyCount, keysPerPiece, [&](Piece piece, ListedRows& found) {
    progress.report(piece.begin, keyCount);
    Versions before;
    Versions after;
    for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) compareKey(key, before, after, found);
  }));
  std::map<Partition, PartitionDifference> partitions;
  for (std::size_t at = 0; at < diff.rows.size(); ++at) {
    const ListedRow& difference = diff.rows[at];
    const Partition partition = conventions.partitionOf(difference.row);
    PartitionDifference& counts = partitions.try_emplace(partition, PartitionDifference{partition}).first->second;
    ++(difference.side == Side::Before ? counts.removed : counts.added);
    ++(difference.side == Side::Before ? diff.removed : diff.added);
    if (at == 0 || diff.rows[at - 1].key != difference.key) ++diff.keys;
  }
  for (const auto& [partition, counts] : partitions) diff.partitions.push_back(counts);
  return diff;
}

bool changeLess(const Version& a, const Version& b) { return a == b ? a.record->type < b.record->type : a < b; }

void sortedChanges(Records changes, Versions& sorted) {
  sorted.clear();
  for (const Record* change : changes) sorted.push_back({change, change->interval()});
  std::ranges::sort(sorted, changeLess);
}

/// Removes and returns the leading changes that happened at `moment`.
Records takeAt(Records& changes, Moment moment) {
  return !changes.empty() && changes.front()->start == moment ? takeNextMoment(changes) : Records();
}

}  // namespace

Diff diffTables(const TableView& before, const TableView& after, const Dataset& dataset, Progress& progress) {
  const auto less = [](const Version& a, const Version& b) { return a == b ? a.hasLesserBookkeeping(b) : a < b; };
  return diffKeys(dataset.keyCount(), dataset.conventions, progress,
                  [&](KeyIndex key, Versions& old, Versions& now, ListedRows& found) {
                    before(key, old);
                    after(key, now);
                    appendUnmatched(key, old, now, less, found);
                  });
}

Diff diffLogs(const Edition& before, const Edition& after, Progress& progress) {
  return diffKeys(after.changes.keyCount(), Conventions(), progress,
                  [&](KeyIndex key, Versions& old, Versions& now, ListedRows& found) {
                    Records restBefore = before.changes.of(key);
                    Records restAfter = after.changes.of(key);
                    while (!std::ranges::equal(restBefore, restAfter)) {
                      const auto next = [](Records rest) {
                        return rest.empty() ? Moment(Day::open()) : rest.front()->start;
                      };
                      const Moment moment = std::min(next(restBefore), next(restAfter));
                      const Records was = takeAt(restBefore, moment);
                      const Records is = takeAt(restAfter, moment);
                      const std::size_t known = found.size();
                      for (const bool lastOnly : {false, true}) {
                        if (found.size() > known) break;
                        sortedChanges(lastOnly ? was.last(1) : was, old);
                        sortedChanges(lastOnly ? is.last(1) : is, now);
                        appendUnmatched(key, old, now, changeLess, found);
                      }
                    }
                  });
}

}  // namespace zl
