#include "core/engine/statistics.h"

#include <absl/container/flat_hash_set.h>

#include <numeric>

#include "core/base/parallel.h"
#include "core/engine/fold.h"
#include "core/engine/relayout.h"

namespace zl {
namespace {

/// A partition's start and end as places in a DaySeries. An open end is one past the last.
using Span = std::pair<std::uint32_t, std::uint32_t>;
using Spans = absl::flat_hash_set<Span>;

/// ",2019-07-01"
constexpr std::int64_t dateBytes = 11;

struct Volume {
  std::int64_t rows = 0;
  std::int64_t bytes = 0;

  void add(Volume other, int sign = 1) { *this = {rows + sign * other.rows, bytes + sign * other.bytes}; }
};

struct DayCounts {
  Volume opened, closed;
  /// Those that did both.
  Volume passing;
  std::array<std::int64_t, 3> changes{};
};

void add(Tally& tally, Tally more) {
  if (tally.count == 0) tally.example = more.example;
  tally.count += more.count;
}

/// What the versions of some keys come to.
struct Counts {
  std::vector<DayCounts> days;
  Spans spans;
  std::array<Tally, Statistics::mostVersionsTold> versionsPerKey;
  std::vector<Tally> versionsByColumn;

  void take(const Counts& other) {
    for (std::size_t day = 0; day < days.size(); ++day) {
      for (const auto part : {&DayCounts::opened, &DayCounts::closed, &DayCounts::passing})
        (days[day].*part).add(other.days[day].*part);
      std::ranges::transform(days[day].changes, other.days[day].changes, days[day].changes.begin(), std::plus());
    }
    spans.insert(other.spans.begin(), other.spans.end());
    for (std::size_t at = 0; at < versionsPerKey.size(); ++at) add(versionsPerKey.at(at), other.versionsPerKey.at(at));
    for (std::size_t at = 0; at < versionsByColumn.size(); ++at) add(versionsByColumn[at], other.versionsByColumn[at]);
  }
};

class Counter {
 public:
  explicit Counter(const Dataset& dataset)
      : dataset_(&dataset),
        days_(dataset.days()),
        table_(dataset.has(Role::Table) ? dataset.storedTable() : builtTable(dataset)),
        hasLog_(dataset.has(Role::Changes)) {}

  Counts nothing() const {
    return {std::vector<DayCounts>(placeOf(Day::open()) + 1), {}, {}, std::vector<Tally>(dataset_->schema.size())};
  }

  void count(KeyIndex key, Versions& rows, Counts& counts) const {
    table_(key, rows);
    std::erase_if(rows, [&](const Version& row) {
      return !dataset_->hasPossibleDates(row.interval) || row.interval.start >= row.interval.end;
    });
    joinCarriedRows(dataset_->schema, rows);
    if (!rows.empty()) add(counts.versionsPerKey.at(std::min(rows.size(), Statistics::mostVersionsTold) - 1), {1, key});
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const Span span{placeOf(rows[at].interval.start.day()), placeOf(rows[at].interval.end.day())};
      const Volume volume{1, std::ssize(rows[at].image()) + 1};
      counts.spans.insert(span);
      counts.days[span.first].opened.add(volume);
      counts.days[span.second].closed.add(volume);
      if (span.first == span.second) counts.days[span.first].passing.add(volume);
      const bool follows = at > 0 && rows[at - 1].interval.end == rows[at].interval.start;
      if (follows) countCauses(key, rows[at - 1].image(), rows[at].image(), counts);
      if (hasLog_) continue;
      if (span.first > 0) countChange(follows ? RecordType::Update : RecordType::Insert, span.first, counts);
      if (at + 1 == rows.size() || rows[at + 1].interval.start > rows[at].interval.end)
        countChange(RecordType::Delete, span.second, counts);
    }
    for (const Record* change : dataset_->latest().changes.of(key)) {
      if (change->type != RecordType::Loaded) countChange(change->type, placeOf(change->day()), counts);
    }
  }

 private:
  std::uint32_t placeOf(Day day) const {
    return static_cast<std::uint32_t>(std::clamp(day, days_.first, days_.last + 1) - days_.first);
  }

  static void countChange(RecordType type, std::size_t place, Counts& counts) {
    ++counts.days[place].changes.at(static_cast<std::size_t>(type == RecordType::Upsert ? RecordType::Update : type));
  }

  static void countCauses(KeyIndex key, Image before, Image after, Counts& counts) {
    FieldReader was(before);
    FieldReader is(after);
    for (Tally& column : counts.versionsByColumn) {
      if (was.next() != is.next()) add(column, {1, key});
    }
  }

  const Dataset* dataset_;
  DayRange days_;
  TableView table_;
  bool hasLog_;
};

Spans cutByMonth(const Spans& spans, DayRange days) {
  std::vector<std::uint32_t> nextCut;
  for (Day day = days.first; day <= days.last + 1; ++day)
    nextCut.push_back(static_cast<std::uint32_t>(day.firstOfNextMonth() - days.first));
  Spans pieces;
  for (auto [start, end] : spans) {
    for (; nextCut[start] < end; start = nextCut[start]) pieces.insert({start, nextCut[start]});
    pieces.insert({start, end});
  }
  return pieces;
}

void countPartitions(const Spans& spans, std::size_t dayCount, Storage& storage) {
  DaySeries existing(dayCount + 1);
  DaySeries read(dayCount + 1);
  std::vector<std::uint32_t> openUntil(dayCount + 1);
  for (const auto& [start, end] : spans) {
    ++existing[end];
    ++read[start];
    --read[end];
    openUntil[start] = std::max(openUntil[start], end);
  }
  for (std::uint32_t start = 0; start < dayCount; ++start) {
    if (openUntil[start] <= start) continue;
    ++existing[start];
    --existing[openUntil[start]];
  }
  std::partial_sum(existing.begin(), existing.end() - 1, std::back_inserter(storage.partitions));
  std::partial_sum(read.begin(), read.end() - 1, std::back_inserter(storage.partitionsRead));
}

void append(Storage& storage, Volume volume, int dateColumns) {
  storage.rows.push_back(volume.rows);
  storage.bytes.push_back(volume.bytes + volume.rows * dateColumns * dateBytes);
}

void addUpDays(const Counts& counts, Statistics& result) {
  Volume live;
  Volume copies;
  Volume continuous;
  Volume monthly;
  std::int64_t unclosed = 0;
  for (const DayCounts& day : counts.days) unclosed += day.opened.rows;
  for (Day day = result.days.first; day <= result.days.last; ++day) {
    const DayCounts& today = counts.days[day - result.days.first];
    live.add(today.closed, -1);
    live.add(today.passing);
    if (day == day.firstOfMonth()) monthly.add(live);
    live.add(today.passing, -1);
    for (Volume* total : {&live, &continuous, &monthly}) total->add(today.opened);
    copies.add(live);
    append(result.copies, copies, 1);
    append(result.continuous, continuous, 2);
    append(result.monthly, monthly, 2);
    const int copyCount = live.rows > 0 ? 1 : 0;
    result.copies.partitions.push_back(copyCount + (day > result.days.first ? result.copies.partitions.back() : 0));
    result.copies.partitionsRead.push_back(copyCount);
    result.rowsValid.push_back(live.rows);
    result.rowsEndingLater.push_back(unclosed -= today.closed.rows);
    for (std::size_t type = 0; type < today.changes.size(); ++type)
      result.changes.at(type).push_back(today.changes.at(type));
  }
}

}  // namespace

Statistics measure(const Dataset& dataset, Progress& progress) {
  const Counter counter(dataset);
  Counts all = counter.nothing();
  // Few pieces, since each has its own counts for every day.
  for (const Counts& some :
       mapPieces<Counts>(dataset.keyCount(), dataset.keyCount() / 16 + 1, [&](Piece keys, Counts& counts) {
         counts = counter.nothing();
         Versions rows;
         for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
           progress.stopIfCancelled();
           counter.count(key, rows, counts);
         }
       })) {
    all.take(some);
  }
  Statistics result{
      .days = dataset.days(), .versionsPerKey = all.versionsPerKey, .versionsByColumn = all.versionsByColumn};
  addUpDays(all, result);
  countPartitions(all.spans, result.rowsValid.size(), result.continuous);
  countPartitions(cutByMonth(all.spans, result.days), result.rowsValid.size(), result.monthly);
  return result;
}

}  // namespace zl
