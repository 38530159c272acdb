#include "core/audit/replay.h"

#include <numeric>

#include "core/base/parallel.h"
#include "core/engine/simulator.h"

namespace zl {
namespace {

KeyedRecords subsetOf(const KeyedRecords& all, const std::vector<KeyIndex>& keys) {
  KeyedRecords some;
  for (const KeyIndex key : keys) {
    const auto begin = static_cast<std::uint32_t>(some.records.size());
    some.records.insert(some.records.end(), all.of(key).begin(), all.of(key).end());
    some.ranges.push_back({begin, static_cast<std::uint32_t>(some.records.size())});
  }
  return some;
}

/// Rows are matched by their dates and by the values that the source can give.
std::size_t countDiffering(const Versions& stored, Versions& replayed, const Pairing& pairing) {
  if (stored == replayed) return 0;
  std::size_t matched = 0;
  for (const Version& row : stored) {
    for (Version& other : std::ranges::equal_range(replayed, row.interval, {}, &Version::interval)) {
      if (!other.record || !pairing.sameValues(row.image(), other.image())) continue;
      other.record = nullptr;
      ++matched;
      break;
    }
  }
  return stored.size() + replayed.size() - 2 * matched;
}

}  // namespace

bool startsFromDimension(const Dataset& dataset) {
  return dataset.has(Role::Dimension) && dataset.tableDays.first >= dataset.loadedOn;
}

Replayer::Replayer(const Dataset& dataset, const Audit& audit)
    : dataset_(&dataset), findingsOfKey_(dataset.keyCount()), findingCount_(audit.findings.size()) {
  for (const Finding& finding : audit.findings) ++findingsOfKey_[finding.key];
}

Replayer::Replayer(const Dataset& dataset, const Audit& audit, std::size_t limit) : Replayer(dataset, audit) {
  const std::array strides{1 + (dataset.keyCount() - audit.faultyKeys) / (limit + 1),
                           1 + audit.faultyKeys / (limit + 1)};
  std::array<std::size_t, 2> seen{};
  std::vector<KeyIndex> keys;
  std::vector<std::uint32_t> findings;
  for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
    const std::size_t faulty = findingsOfKey_[key] > 0 ? 1 : 0;
    if (seen[faulty]++ % strides[faulty] != 0) continue;
    keys.push_back(key);
    findings.push_back(findingsOfKey_[key]);
  }
  auto sample = std::make_unique<Dataset>();
  static_cast<Inputs&>(*sample) = static_cast<const Inputs&>(dataset);
  for (const KeyIndex key : keys) sample->keys.push_back(dataset.keys[key]);
  sample->stored = subsetOf(dataset.stored, keys);
  for (const Edition& edition : dataset.editions) {
    KeyedRecords changes = subsetOf(edition.changes, keys);
    const std::size_t count = changes.records.size();
    sample->editions.push_back({std::move(changes), edition.until, count, {}});
  }
  sample_ = std::move(sample);
  dataset_ = sample_.get();
  findingsOfKey_ = std::move(findings);
  findingCount_ = std::accumulate(findingsOfKey_.begin(), findingsOfKey_.end(), std::size_t{0});
}

std::size_t Replayer::cost() const {
  constexpr std::size_t rowsPerJob = 40;
  return dataset_->stored.records.size() + dataset_->latest().changeCount +
         rowsPerJob * static_cast<std::size_t>(dataset_->latest().until - dataset_->loadedOn + 1);
}

Likeness Replayer::replay(const Schedule& jobs, const Progress& progress) const {
  const std::size_t edition = dataset_->latestEdition();
  Schedule schedule{{JobKind::Load, dataset_->loadedOn, edition}};
  if (!startsFromDimension(*dataset_))
    schedule = {firstRun(*dataset_, edition).front(), {JobKind::Rewind, dataset_->loadedOn + 1, edition}};
  schedule.insert(schedule.end(), jobs.begin(), jobs.end());
  Progress quiet(progress);
  const History history = simulate(*dataset_, schedule, quiet);

  const TableView stored = dataset_->storedTable();
  const TableView replayed = history.tableAt(history.lastStep());
  Likeness all;
  for (const Likeness& some : mapPieces<Likeness>(keyCount(), 4 * keysPerPiece, [&](Piece piece, Likeness& likeness) {
         progress.stopIfCancelled();
         Versions actual;
         Versions result;
         for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
           if (dataset_->pairing.sourceIsSample && dataset_->latest().changes.of(key).empty()) continue;
           stored(key, actual);
           replayed(key, result);
           const std::size_t differing = countDiffering(actual, result, dataset_->pairing);
           likeness.differingRows += differing;
           likeness.explainedFindings += differing == 0 ? findingsOfKey_[key] : 0;
         }
       })) {
    all = {all.differingRows + some.differingRows, all.explainedFindings + some.explainedFindings};
  }
  return all;
}

}  // namespace zl
