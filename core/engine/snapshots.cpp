#include "core/engine/snapshots.h"

#include <map>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/model/group_by_key.h"

namespace zl {
namespace {

/// The type of a row that says nothing new.
constexpr RecordType unchanged = RecordType::Dumped;

struct Copy {
  Moment takenAt;
  std::uint32_t file;
};

/// A row whose key the next copy lacks.
struct Vanished {
  const Record* row;
  Copy lacking;
};

/// The copies that count, in order. The first is that of the load day, which may be the dimension or nothing.
std::vector<Copy> copiesOf(const std::vector<InputFile*>& snapshots, bool hasDimension, const Inputs& inputs) {
  std::map<Moment, std::uint32_t> all;
  for (const InputFile* file : snapshots) {
    std::optional<Moment> last;
    const auto note = [&](const Record& row) {
      if (std::exchange(last, row.start) != row.start) all.emplace(row.start, row.file);
    };
    for (const KeyedEntry& entry : file->entries) note(*entry.record);
    for (const Record* row : file->keyless) note(*row);
  }
  std::vector<Copy> copies{{Day::unreadable(0), 0}};
  for (const auto& [moment, file] : all) {
    if (moment.day() <= inputs.loadedOn) {
      if (!hasDimension) copies.front() = {moment, file};
    } else if (!inputs.conventions.isInstant() && moment.day() == copies.back().takenAt.day()) {
      copies.back() = {moment, file};
    } else {
      copies.push_back({moment, file});
    }
  }
  return copies;
}

/// Sets each row's type.
void classify(std::vector<Record*>& rows, const std::vector<Copy>& copies, const Inputs& inputs,
              std::vector<Vanished>& vanished) {
  std::ranges::stable_sort(rows, {},
                           [](const Record* row) { return std::pair(row->type != RecordType::Loaded, row->start); });
  Record* live = nullptr;
  const Record* previous = nullptr;
  std::size_t reached = 0;
  const auto endIfMissingBefore = [&](std::size_t copy) {
    if (live && reached + 1 < copy) vanished.push_back({std::exchange(live, nullptr), copies[reached + 1]});
  };
  for (Record* row : rows) {
    if (row->type == RecordType::Loaded) {
      live = row;
      continue;
    }
    const bool repeats = previous && previous->start == row->start;
    if (repeats && previous->image() != row->image()) {
      inputs.files[row->file]->refuse(
          *row,
          say("%1 %2 is twice in the snapshot of %3, with other values at %4. Name the whole key with --key.",
              inputs.schema.keyName(), inputs.schema.keyText(row->image()), row->start, inputs.placeOf(*previous)));
    }
    previous = row;
    const auto copy = std::ranges::lower_bound(copies, row->start, {}, &Copy::takenAt);
    const bool counts = !repeats && !row->isDelete() && copy != copies.end() && copy->takenAt == row->start;
    row->type = unchanged;
    if (!counts) continue;
    endIfMissingBefore(static_cast<std::size_t>(copy - copies.begin()));
    reached = static_cast<std::size_t>(copy - copies.begin());
    if (live && live->image() == row->image()) continue;
    row->type = live ? RecordType::Update : (reached == 0 ? RecordType::Loaded : RecordType::Insert);
    live = row;
  }
  endIfMissingBefore(copies.size());
}

}  // namespace

void reduceSnapshots(const std::vector<InputFile*>& snapshots, InputFile& dimension, const Inputs& inputs,
                     Progress& progress) {
  progress.begin(say("Comparing the snapshots"));
  const std::vector<Copy> copies = copiesOf(snapshots, !dimension.path.isEmpty(), inputs);
  std::vector<std::span<const KeyedEntry>> parts{dimension.entries};
  for (const InputFile* file : snapshots) parts.emplace_back(file->entries);
  const KeyedRecords groups = groupByKey(parts, inputs.schema, progress);
  using VanishedRows = std::vector<Vanished>;
  const auto vanished = mapPieces<VanishedRows>(groups.keyCount(), keysPerPiece, [&](Piece piece, VanishedRows& found) {
    progress.report(piece.begin, groups.keyCount());
    std::vector<Record*> rows;
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      rows.clear();
      // No one else has seen these records yet.
      for (const Record* row : groups.visit(key)) rows.push_back(const_cast<Record*>(row));
      classify(rows, copies, inputs, found);
    }
  });

  const auto atGrain = [&](Moment moment) { return inputs.conventions.isInstant() ? moment : moment.day(); };
  const auto settle = [&](const KeyedEntry& entry) {
    Record& row = *entry.record;
    row.start = row.type == RecordType::Loaded ? inputs.loadedOn : atGrain(row.start);
  };
  std::ranges::for_each(dimension.entries, settle);
  for (InputFile* file : snapshots) {
    std::erase_if(file->entries, [&](const KeyedEntry& entry) {
      settle(entry);
      if (entry.record->type == RecordType::Loaded) dimension.entries.push_back(entry);
      return entry.record->type >= RecordType::Loaded;
    });
    file->entries.shrink_to_fit();
    std::erase_if(file->days, [&](Day day) { return day <= inputs.loadedOn; });
  }
  RecordArena& memory = snapshots.back()->memory.emplace_back();
  for (const auto& [row, lacking] : concatenated(vanished)) {
    snapshots.back()->entries.push_back(
        {memory.add({{atGrain(lacking.takenAt)}, lacking.file, 0, row->imageSize, 0, RecordType::Delete}, row->image()),
         inputs.schema.keyCodeOf(row->image())});
  }
}

}  // namespace zl
