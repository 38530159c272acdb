#include "core/model/group_by_key.h"

#include <hwy/contrib/sort/vqsort.h>

#include <array>
#include <bit>
#include <limits>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/model/key_order.h"

namespace zl {
namespace {

constexpr std::size_t entriesPerPiece = 1 << 16;
constexpr int bucketBits = 8;
constexpr std::size_t bucketCount = std::size_t{1} << bucketBits;
using Ranges = Buffer<KeyedRecords::Range>;

/// Several lists of entries, numbered as one.
class Entries {
 public:
  explicit Entries(const std::vector<std::span<const KeyedEntry>>& parts) : parts_(parts) {
    for (const auto& part : parts) starts_.push_back(starts_.back() + part.size());
  }

  std::size_t size() const { return starts_.back(); }

  const KeyedEntry& operator[](std::size_t number) const {
    std::size_t part = 0;
    for (std::size_t count = parts_.size(); count > 1; count -= count / 2) {
      part += starts_[part + count / 2] <= number ? count / 2 : 0;
    }
    return parts_[part][number - starts_[part]];
  }

  template <class Visit>
  void forEach(Piece piece, Visit visit) const {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const KeyedEntry* entries = parts_[part].data();
      const std::size_t start = starts_[part];
      const std::size_t end = std::min(piece.end, starts_[part + 1]);
      for (std::size_t number = std::max(piece.begin, start); number < end; ++number) {
        visit(number, entries[number - start].key);
      }
    }
  }

 private:
  const std::vector<std::span<const KeyedEntry>>& parts_;
  std::vector<std::size_t> starts_{0};
};

/// Puts a key above its entry's number in one word, so that sorting words groups keys and keeps input order.
/// Integers of a narrow range fit exactly; anything else is cut down to a hash.
class Packing {
 public:
  explicit Packing(const Entries& entries) : numberBits_(static_cast<int>(std::bit_width(entries.size()))) {
    using Bounds = std::pair<std::uint64_t, std::uint64_t>;
    std::uint64_t highest = 0;
    for (const auto& [low, high] : mapPieces<Bounds>(entries.size(), entriesPerPiece, [&](Piece piece, Bounds& bounds) {
           bounds.first = std::numeric_limits<std::uint64_t>::max();
           entries.forEach(piece, [&](std::size_t, KeyCode key) {
             bounds = {std::min(bounds.first, key.bits()), std::max(bounds.second, key.bits())};
           });
         })) {
      lowest_ = std::min(lowest_, low);
      highest = std::max(highest, high);
    }
    shift_ = std::countl_zero((highest - lowest_) | 1);
    exact_ = std::countl_zero(highest) > 0 && shift_ >= numberBits_;
  }

  bool isExact() const { return exact_; }
  std::uint64_t pack(std::size_t number, KeyCode key) const {
    return (exact_ ? (key.bits() - lowest_) << shift_ : key.scattered() >> numberBits_ << numberBits_) | number;
  }
  std::size_t numberIn(std::uint64_t word) const { return word & ((std::uint64_t{1} << numberBits_) - 1); }
  std::uint64_t keyIn(std::uint64_t word) const { return word >> numberBits_; }
  static std::size_t bucketOf(std::uint64_t word) { return word >> (64 - bucketBits); }

 private:
  int numberBits_;
  std::uint64_t lowest_ = std::numeric_limits<std::uint64_t>::max();
  int shift_ = 0;
  bool exact_ = false;
};

using BucketStarts = std::array<std::size_t, bucketCount + 1>;

BucketStarts distribute(const Entries& entries, const Packing& packing, std::uint64_t* words) {
  using Counts = std::array<std::size_t, bucketCount>;
  auto places = mapPieces<Counts>(entries.size(), entriesPerPiece, [&](Piece piece, Counts& counts) {
    entries.forEach(piece,
                    [&](std::size_t number, KeyCode key) { ++counts[Packing::bucketOf(packing.pack(number, key))]; });
  });
  BucketStarts starts{};
  std::size_t total = 0;
  for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
    for (Counts& counts : places) total += std::exchange(counts[bucket], total);
    starts[bucket + 1] = total;
  }
  forEachPiece(entries.size(), entriesPerPiece, [&](Piece piece) {
    Counts next = places[piece.number];
    entries.forEach(piece, [&, packing](std::size_t number, KeyCode key) {
      const std::uint64_t word = packing.pack(number, key);
      words[next[Packing::bucketOf(word)]++] = word;
    });
  });
  return starts;
}

/// Words keep only a part of a hash. This splits the last range where the whole hashes differ.
void splitByCode(const Entries& entries, const Packing& packing, std::uint64_t* words, Ranges& ranges) {
  const auto [begin, end] = ranges.back();
  const auto codeOf = [&](std::uint64_t word) { return entries[packing.numberIn(word)].key.bits(); };
  const std::uint64_t first = codeOf(words[begin]);
  if (std::all_of(words + begin + 1, words + end, [&](std::uint64_t word) { return codeOf(word) == first; })) return;
  std::ranges::stable_sort(words + begin, words + end, {}, codeOf);
  for (std::uint32_t at = begin + 1; at < end; ++at) {
    if (codeOf(words[at]) != codeOf(words[at - 1])) ranges.push_back({at, std::exchange(ranges.back().end, at)});
  }
}

/// Splits any range in which two keys share a hash.
void separateCollisions(KeyedRecords& groups, const Schema& schema) {
  const std::size_t lastKeyColumn = std::ranges::max(schema.key);
  groups.ranges = concatenated(mapPieces<Ranges>(groups.keyCount(), keysPerPiece, [&](Piece piece, Ranges& separated) {
    for (std::size_t group = piece.begin; group < piece.end; ++group) {
      const auto all = groups.records.begin();
      const auto end = all + groups.ranges[group].end;
      if (group + 8 < piece.end && groups.of(group + 8).size() > 1) {
        for (const Record* record : groups.of(group + 8)) {
          prefetch(record);
          prefetch(record + 2);
        }
      }
      for (auto first = all + groups.ranges[group].begin; first != end;) {
        const Image image = first + 1 == end ? Image() : (*first)->image();
        // Rows that begin alike, up to the comma after the key, need not be taken apart.
        const Field last = image.empty() ? image : fieldAt(image, lastKeyColumn);
        const Image start = image.substr(0, static_cast<std::size_t>(last.data() - image.data()) + last.size() + 1);
        const auto sameKey = [&](const Record* record) {
          const Image other = record->image();
          return (start.ends_with(',') && start.size() < image.size() ? other.starts_with(start) : other == image) ||
                 schema.sameKey(image, other);
        };
        auto others = std::find_if_not(first + 1, end, sameKey);
        if (others != end) others = std::stable_partition(others, end, sameKey);
        separated.push_back({static_cast<std::uint32_t>(first - all), static_cast<std::uint32_t>(others - all)});
        first = others;
      }
    }
  }));
}

}  // namespace

KeyedRecords groupByKey(const std::vector<std::span<const KeyedEntry>>& parts, const Schema& schema,
                        Progress& progress) {
  const Entries entries(parts);
  constexpr std::size_t mostRows = 2'000'000'000;
  if (entries.size() > mostRows)
    throw UserError(say("The inputs hold over %1 rows. Load a sample of the ids.", mostRows));
  KeyedRecords groups;
  if (entries.size() == 0) return groups;

  const Packing packing(entries);
  groups.records.resize(entries.size());
  // Each word is sorted in the place that its record then takes.
  static_assert(sizeof(std::uint64_t) == sizeof(void*));
  auto* words = reinterpret_cast<std::uint64_t*>(groups.records.data());
  const BucketStarts starts = distribute(entries, packing, words);
  const std::size_t bucketsPerPiece = entries.size() > entriesPerPiece ? 4 : bucketCount;
  groups.ranges = concatenated(mapPieces<Ranges>(bucketCount, bucketsPerPiece, [&](Piece piece, Ranges& ranges) {
    progress.stopIfCancelled();
    const hwy::Sorter sort;
    for (std::size_t bucket = piece.begin; bucket < piece.end; ++bucket) {
      const auto begin = static_cast<std::uint32_t>(starts[bucket]);
      const auto end = static_cast<std::uint32_t>(starts[bucket + 1]);
      sort(words + begin, end - begin, hwy::SortAscending());
      for (std::uint32_t first = begin, at = begin + 1; at <= end; ++at) {
        constexpr std::uint32_t ahead = 40;
        if (at + ahead < end) prefetch(&entries[packing.numberIn(words[at + ahead])]);
        if (at < end && packing.keyIn(words[at]) == packing.keyIn(words[first])) continue;
        ranges.push_back({first, at});
        if (!packing.isExact() && schema.key.empty()) splitByCode(entries, packing, words, ranges);
        for (; first < at; ++first)
          words[first] = std::bit_cast<std::uint64_t>(entries[packing.numberIn(words[first])].record);
      }
    }
  }));
  if (packing.isExact() || schema.key.empty()) return groups;

  separateCollisions(groups, schema);
  progress.stopIfCancelled();
  return sortKeys(groups, schema);
}

}  // namespace zl
