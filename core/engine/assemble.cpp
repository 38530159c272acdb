#include "core/engine/assemble.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/engine/day_order.h"
#include "core/engine/line_tally.h"
#include "core/engine/lost_changes.h"
#include "core/engine/rules.h"
#include "core/model/group_by_key.h"

namespace zl {
namespace {

/// Which files speak for which days in one edition.
class EditionScope {
 public:
  EditionScope(const Inputs& inputs, std::size_t edition) {
    DayRange days;
    for (const auto& file : inputs.files) {
      editionOfFile_.push_back(file->edition);
      if (file->edition <= edition && !file->days.empty()) days.include({*file->days.begin(), *file->days.rbegin()});
    }
    until_ = inputs.until.value_or(std::max(inputs.loadedOn, days.last));
    if (days.empty()) return;
    first_ = days.first;
    editionOfDay_.resize(static_cast<std::size_t>(days.last - days.first) + 1);
    for (const auto& file : inputs.files) {
      if (file->edition > edition) continue;
      for (const Day day : file->days) editionOfDay_[static_cast<std::size_t>(day - first_)] = file->edition;
    }
  }

  Day until() const { return until_; }
  bool includes(const Record& change) const {
    const auto day = static_cast<std::size_t>(change.day() - first_);
    return day < editionOfDay_.size() && editionOfDay_[day] == editionOfFile_[change.file];
  }

 private:
  std::vector<std::size_t> editionOfFile_;
  std::vector<std::size_t> editionOfDay_;
  Day first_;
  Day until_;
};

struct Remarks {
  std::size_t changes = 0;
  std::size_t offUtcDay = 0;
  LineTally early, late, absent, tied;
};

/// Turns each key's records into its history in one edition.
class KeySequencer {
 public:
  KeySequencer(const Dataset& dataset, const EditionScope& scope, Remarks& remarks)
      : dataset_(&dataset),
        scope_(&scope),
        remarks_(&remarks),
        order_(dataset),
        hasDimension_(dataset.has(Role::Dimension)),
        hasTable_(dataset.has(Role::Table)) {}

  /// Returns how many records were put in `out`, which has room for all of them.
  std::size_t sequence(Records all, const Record** out) {
    const bool isStored = all.front()->type == RecordType::Stored;
    const Record* loaded = nullptr;
    bool live = false;
    const Record** end = out;
    for (const Record* record : all) {
      if (record->type == RecordType::Stored) {
        live = live || (!hasDimension_ && record->interval().contains(dataset_->loadedOn));
      } else if (record->type == RecordType::Loaded) {
        if (loaded) checkSameRow(*loaded, *record);
        if (!loaded) loaded = *end++ = record;
      } else if (record->type < RecordType::Loaded && isRun(*record)) {
        *end++ = record;
        remarks_->offUtcDay += record->daysAheadOfUtc != 0 ? 1 : 0;
      }
    }
    const std::span changes(out + (loaded ? 1 : 0), end);
    // A table that has no row at all of this key may be a sample, and then says nothing about it.
    const bool unknown =
        hasTable_ && !hasDimension_ && !isStored && !changes.empty() && changes.front()->type != RecordType::Insert;
    putInOrder(changes, live || loaded || unknown);
    if (loaded && dataset_->loadedOnIsAssumed && !changes.empty()) checkNotInserted(*loaded, *changes.front());
    remarks_->changes += changes.size();
    return static_cast<std::size_t>(end - out);
  }

 private:
  bool isRun(const Record& change) {
    if (!scope_->includes(change)) return false;
    if (change.day() > dataset_->loadedOn && change.day() <= scope_->until()) return true;
    (change.day() > scope_->until() ? remarks_->late : remarks_->early).add(change);
    return false;
  }

  void putInOrder(std::span<const Record*> changes, bool live) {
    const auto moment = [](const Record* change) { return change->start; };
    if (!std::ranges::is_sorted(changes, {}, moment)) {
      std::ranges::sort(changes, [&](const Record* a, const Record* b) {
        return moment(a) != moment(b) ? moment(a) < moment(b) : a->precedesInInput(*b);
      });
    }
    for (Records rest = changes; !rest.empty();) {
      const std::size_t first = changes.size() - rest.size();
      const std::span together = changes.subspan(first, takeNextMoment(rest).size());
      if (together.size() > 1 && order_.arrange(together, live)) remarks_->tied.add(*together.back());
      for (const Record* change : together) {
        if (change->isDelete() && !live) remarks_->absent.add(*change);
        live = !change->isDelete();
      }
    }
  }

  void checkSameRow(const Record& first, const Record& second) const {
    if (first.image() == second.image()) return;
    dataset_->files[second.file]->refuse(
        second,
        say("%1 %2 is also at %3, with other values. Keep one of the two rows, or name the whole key with --key.",
            dataset_->schema.keyName(), dataset_->schema.keyText(first.image()), dataset_->placeOf(first)));
  }

  void checkNotInserted(const Record& loaded, const Record& firstChange) const {
    if (firstChange.type != RecordType::Insert) return;
    dataset_->files[loaded.file]->refuse(
        loaded,
        say("%1 %2 is only inserted on %3 (%4), so this is a later dump. Give the day it was taken with --loaded-on.",
            dataset_->schema.keyName(), dataset_->schema.keyText(loaded.image()), firstChange.day(),
            dataset_->placeOf(firstChange)));
  }

  const Dataset* dataset_;
  const EditionScope* scope_;
  Remarks* remarks_;
  DayOrder order_;
  bool hasDimension_;
  bool hasTable_;
};

QStringList noticesFor(const Dataset& dataset, const EditionScope& scope, const Remarks& remarks) {
  LineTally keylessChanges;
  LineTally keylessRows;
  for (const auto& file : dataset.files) {
    for (const Record* record : file->keyless) {
      if (file->role == Role::Dimension) keylessRows.add(*record);
      if (file->role == Role::Changes && scope.includes(*record)) keylessChanges.add(*record);
    }
  }
  QStringList notices;
  const auto note = [&](const LineTally& lines, const QString& what) {
    if (lines.count() > 0) notices << say("%1: %2", what, lines.places(dataset));
  };
  std::set<Day> days;
  for (const auto& file : dataset.files) days.insert(file->days.begin(), file->days.end());
  const auto lull =
      std::ranges::adjacent_find(days, [&](Day a, Day b) { return b - a > 3 * 365 && b <= scope.until(); });
  if (lull != days.end())
    notices << say("The log has no change between %1 and %2. Check that neither year is mistyped.", *lull,
                   *std::next(lull));
  note(keylessRows, say("Skipped %1 of the dimension with no key", rowsText(keylessRows.count())));
  note(keylessChanges, say("Skipped %1 with no key", changesText(keylessChanges.count())));
  note(remarks.early,
       say("Skipped %1 on or before the load day, %2", changesText(remarks.early.count()), dataset.loadedOn));
  note(remarks.late, say("Skipped %1 after the last day, %2", changesText(remarks.late.count()), scope.until()));
  note(remarks.absent, say("Skipped %1 deleting an absent key", changesText(remarks.absent.count())));
  note(remarks.tied, say("File order settled a tie for the day's last change (%1)", changesText(remarks.tied.count())));
  return notices;
}

Edition editionOf(const Dataset& dataset, KeyedRecords groups, std::size_t number, Progress& progress) {
  const EditionScope scope(dataset, number);
  Remarks all;
  for (const Remarks& remarks : mapPieces<Remarks>(groups.keyCount(), keysPerPiece, [&](Piece piece, Remarks& found) {
         progress.report(piece.begin, groups.keyCount());
         KeySequencer sequencer(dataset, scope, found);
         for (std::size_t key = piece.begin; key < piece.end; ++key) {
           KeyedRecords::Range& range = groups.ranges[key];
           // Looking ahead into the next piece would read records that another thread is moving.
           const Records records = range.end + KeyedRecords::lookAhead < groups.ranges[piece.end - 1].begin
                                       ? groups.visit(key)
                                       : groups.of(key);
           range.end =
               range.begin + static_cast<std::uint32_t>(sequencer.sequence(records, &groups.records[range.begin]));
         }
       })) {
    all.changes += remarks.changes;
    all.offUtcDay += remarks.offUtcDay;
    for (const auto kind : {&Remarks::early, &Remarks::late, &Remarks::absent, &Remarks::tied})
      (all.*kind).add(remarks.*kind);
  }
  return {std::move(groups), scope.until(), all.changes, noticesFor(dataset, scope, all), all.offUtcDay};
}

/// The rows that came from the last file with this role, or the before images of all logs.
KeyedRecords rowsOf(Role role, const Inputs& inputs, KeyedRecords groups, Progress& progress) {
  if (inputs.files.size() == 1) return groups;
  std::uint32_t file = 0;
  for (std::uint32_t number = 0; number < inputs.files.size(); ++number)
    file = inputs.files[number]->role == role ? number : file;
  forEachPiece(groups.keyCount(), keysPerPiece, [&](Piece piece) {
    progress.report(piece.begin, groups.keyCount());
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      if (key + 4 < piece.end) std::ranges::for_each(groups.of(key + 4), prefetch);
      KeyedRecords::Range& range = groups.ranges[key];
      const auto last = std::remove_if(
          groups.records.begin() + range.begin, groups.records.begin() + range.end, [&](const Record* row) {
            return role == Role::BeforeImages ? row->type != RecordType::Before : row->file != file;
          });
      range.end = static_cast<std::uint32_t>(last - groups.records.begin());
    }
  });
  return groups;
}

}  // namespace

Dataset assemble(Inputs inputs, Progress& progress) {
  Dataset dataset;
  static_cast<Inputs&>(dataset) = std::move(inputs);
  progress.begin(say("Sorting by key"));
  std::vector<std::span<const KeyedEntry>> parts;
  for (const auto& file : dataset.files) parts.emplace_back(file->entries);
  KeyedRecords groups = groupByKey(parts, dataset.schema, progress);
  dataset.keys.resize(groups.keyCount());
  for (std::size_t key = 0; key < groups.keyCount(); ++key) dataset.keys[key] = groups.of(key).front();

  if (dataset.has(Role::OtherTable)) dataset.other = rowsOf(Role::OtherTable, dataset, groups, progress);
  if (dataset.has(Role::Dump)) dataset.dump = rowsOf(Role::Dump, dataset, groups, progress);
  if (dataset.has(Role::BeforeImages)) dataset.befores = rowsOf(Role::BeforeImages, dataset, groups, progress);
  if (!dataset.hasSource()) {
    dataset.stored = rowsOf(Role::Table, dataset, std::move(groups), progress);
    dataset.editions.push_back({{}, dataset.loadedOn, 0, {}});
    return dataset;
  }
  if (dataset.has(Role::Table)) dataset.stored = rowsOf(Role::Table, dataset, groups, progress);
  const std::size_t last = std::ranges::max(dataset.files, {}, [](const auto& file) { return file->edition; })->edition;
  for (std::size_t number = 0; number < last; ++number)
    dataset.editions.push_back(editionOf(dataset, groups, number, progress));
  dataset.editions.push_back(editionOf(dataset, std::move(groups), last, progress));
  if (const std::optional<QString> notice = describeContradictions(dataset)) dataset.editions.back().notices << *notice;
  return dataset;
}

}  // namespace zl
