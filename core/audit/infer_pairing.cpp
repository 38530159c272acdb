#include "core/audit/infer_pairing.h"

#include <set>

#include "core/base/words.h"
#include "core/engine/fold.h"
#include "core/engine/line_tally.h"
#include "core/io/column_names.h"

namespace zl {
namespace {

/// Some thousands of keys, spread over all. The stride is odd, so that it does not fall in step with `id % 10`.
template <class Visit>
void forSampledKeys(const Dataset& dataset, Visit visit) {
  std::size_t stride = 1 + dataset.keyCount() / 5000;
  while (stride > 1 && (stride % 2 == 0 || stride % 3 == 0 || stride % 5 == 0)) ++stride;
  for (std::size_t key = 0; key < dataset.keyCount(); key += stride) visit(static_cast<KeyIndex>(key));
}

/// Whether at least two, and a quarter of all.
bool isMany(std::size_t some, std::size_t all) { return some >= 2 && some * 4 >= all; }

void findDeletedFlag(Dataset& dataset) {
  Pairing& pairing = dataset.pairing;
  for (const std::size_t column : columnsFor(Purpose::DeletedFlag, dataset.schema.names)) {
    if (pairing.deletedColumn || std::ranges::count(pairing.tableOnly, column) == 0) continue;
    pairing.deletedColumn = column;
    pairing.deletedValues = {"1", "true", "True", "TRUE", "Y", "y", "yes", "是"};
    dataset.notices << say("Rows that %1 marks as deleted count as absent.", dataset.schema.names[column]);
  }
}

/// A column is derived if most of its values are none that the source ever gave that key. A stale value is no evidence.
void findDerivedColumns(Dataset& dataset) {
  const Schema& schema = dataset.schema;
  std::vector<std::size_t> tried(schema.size());
  std::vector<std::size_t> foreign(schema.size());
  constexpr std::size_t longestHistory = 200;
  forSampledKeys(dataset, [&](KeyIndex key) {
    const Records changes = dataset.latest().changes.of(key);
    if (changes.empty() || changes.size() > longestHistory) return;
    std::set<std::pair<std::size_t, Field>> known;
    for (const Record* change : changes) {
      FieldReader fields(change->image());
      for (std::size_t column = 0; column < schema.size(); ++column) known.emplace(column, fields.next());
    }
    std::set<Image> seen;
    for (const Record* row : dataset.stored.of(key)) {
      const bool isCopy = seen.contains(row->image());
      const bool sourceKnowsIt = changes.front()->type == RecordType::Loaded
                                     ? row->interval().end.day() > dataset.loadedOn
                                     : row->day() >= changes.front()->day();
      if (isCopy || !sourceKnowsIt || row->day() > dataset.latest().until || dataset.pairing.marksDeleted(row->image()))
        continue;
      seen.insert(row->image());
      FieldReader fields(row->image());
      for (std::size_t column = 0; column < schema.size(); ++column) {
        const Field value = fields.next();
        const bool isKnown = known.contains({column, value});
        tried[column] += isKnown && (value == nullField || value.empty()) ? 0 : 1;
        foreign[column] += isKnown ? 0 : 1;
      }
    }
  });
  for (std::size_t column = 0; column < schema.size(); ++column) {
    if (foreign[column] < 2 || foreign[column] * 2 <= tried[column] ||
        std::ranges::count(dataset.pairing.tableOnly, column) > 0)
      continue;
    dataset.pairing.derived.push_back(column);
    dataset.notices << say(
        "Column %1 disagrees with the source on most rows. It is taken as derived: not compared, and never filled from "
        "the source.",
        schema.names[column]);
  }
}

/// Keys that a bad job lost are missing with their partitions. Keys that were not exported are missing from partitions
/// that other keys fill.
bool tableLooksLikeSample(const Dataset& dataset) {
  std::set<Day> starts;
  forSampledKeys(dataset, [&](KeyIndex key) {
    for (const Record* row : dataset.stored.of(key)) starts.insert(std::max(row->day(), dataset.loadedOn));
  });
  const Fold fold(dataset);
  const bool hasDimension = dataset.has(Role::Dimension);
  std::size_t live = 0;
  std::size_t absent = 0;
  std::size_t absentElsewhere = 0;
  std::set<Day> firstDays;
  Versions rows;
  forSampledKeys(dataset, [&](KeyIndex key) {
    rows.clear();
    fold.extend(key, std::min(dataset.latest().until, dataset.tableDays.last), rows);
    if (rows.empty() || !rows.back().interval.isOpen()) return;
    const Day first = rows.front().interval.start.day();
    if (hasDimension && first != dataset.loadedOn) return;
    ++live;
    if (!dataset.stored.of(key).empty()) return;
    const bool neverChanged = rows.front().record == rows.back().record;
    ++(starts.contains(first) || !neverChanged || dataset.latest().changes.of(key).front()->type == RecordType::Update
           ? absent
           : absentElsewhere);

    firstDays.insert(first);
  });
  return absent + absentElsewhere < live && isMany(absent, live) && (hasDimension || firstDays.size() > 1);
}

bool sourceLooksLikeSample(const Dataset& dataset) {
  std::size_t live = 0;
  std::size_t unknown = 0;
  forSampledKeys(dataset, [&](KeyIndex key) {
    const auto isLive = [&](const Record* row) {
      return row->interval().contains(dataset.loadedOn) && !dataset.pairing.marksDeleted(row->image());
    };
    if (std::ranges::none_of(dataset.stored.of(key), isLive)) return;
    ++live;
    unknown += dataset.latest().changes.of(key).empty() ? 1 : 0;
  });
  return dataset.has(Role::Dimension) && isMany(unknown, live);
}

/// The days before the log are not judged, but an update shows that its key existed then.
void noteRowsLostBeforeTheLog(Dataset& dataset) {
  LineTally updates;
  for (std::size_t key = 0; key < dataset.keyCount(); ++key) {
    const Records changes = dataset.latest().changes.visit(key);
    const Records rows = dataset.stored.of(key);
    if (changes.empty() || changes.front()->type != RecordType::Update || rows.empty()) continue;
    if (std::ranges::none_of(rows, [&](const Record* row) { return row->interval().contains(dataset.loadedOn); }))
      updates.add(*changes.front());
  }
  if (updates.count() == 0) return;
  dataset.notices << say(
      "The log updates %1 that the table did not have on %2, so it may have lost rows before the log begins: %3",
      idsText(updates.count()), dataset.loadedOn, updates.places(dataset));
}

void leaveOutAbsentKeys(Dataset& dataset) {
  std::size_t count = 0;
  for (std::size_t key = 0; key < dataset.keyCount(); ++key) {
    if (!dataset.stored.of(key).empty()) continue;
    ++count;
    for (Edition& edition : dataset.editions) edition.changes.ranges[key].end = edition.changes.ranges[key].begin;
  }
  dataset.notices << say(
      "The table is taken for a sample: it has no row for %1 of the source, and those are left out. If it should have "
      "them all, give --ids all.",
      idsText(count));
}

}  // namespace

void inferPairing(Dataset& dataset, std::optional<bool> tableIsSample) {
  Pairing& pairing = dataset.pairing;

  if (dataset.has(Role::Table) && dataset.hasSource() && !dataset.tableDays.empty()) {
    findDeletedFlag(dataset);
    findDerivedColumns(dataset);
    if (!dataset.has(Role::Dimension)) noteRowsLostBeforeTheLog(dataset);
    for (const std::size_t column : pairing.tableOnly) {
      std::erase(dataset.schema.tracked, column);
      dataset.notices << say("The source has no column %1, so it is not compared.", dataset.schema.names[column]);
    }
    pairing.tableIsSample = tableIsSample ? *tableIsSample : tableLooksLikeSample(dataset);
    pairing.sourceIsSample = tableIsSample.value_or(true) && sourceLooksLikeSample(dataset);
    if (pairing.tableIsSample) leaveOutAbsentKeys(dataset);
    if (pairing.sourceIsSample)
      dataset.notices << say(
          "The source is taken for a sample: ids that it lacks are not judged against it. If it is whole, give --ids "
          "all.");
  }
  pairing.compared = dataset.schema.tracked;
  for (const std::size_t column : pairing.derived) std::erase(pairing.compared, column);
}

}  // namespace zl
