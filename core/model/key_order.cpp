#include "core/model/key_order.h"

#include <hwy/contrib/sort/vqsort.h>

#include <QtEndian>
#include <array>

#include "core/base/parallel.h"

namespace zl {
namespace {

/// Appends bytes that compare as the number does. Equal numbers, such as 7 and 007, then differ by length.
void appendNumber(ByteSink& out, std::string_view text) {
  const bool negative = text.starts_with('-');
  const std::string_view digits = text.substr(std::min(text.size(), text.find_first_not_of("-0")));
  const auto put = [&](std::size_t byte) { out.append(static_cast<char>(negative ? ~byte : byte)); };
  put(0x80 | digits.size() >> 8);
  put(digits.size());
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    const auto digit = [&](std::size_t place) {
      return place < digits.size() ? static_cast<std::size_t>(digits[place] - '0') : 0;
    };
    put(digit(at) * 10 + digit(at + 1));
  }
  qToBigEndian(static_cast<std::uint16_t>(text.size()), out.extend(2));
}

void appendSortable(ByteSink& out, Field field, bool numeric, std::string& scratch) {
  if (field == nullField) {
    out.append('\xFF');
  } else if (numeric && !field.empty()) {
    appendNumber(out, field);
  } else {
    out.append(unquote(field, scratch));
    out.append('\0');
  }
}

std::vector<bool> numericColumns(const KeyedRecords& groups, const Schema& schema) {
  std::vector<bool> numeric;
  for (const std::size_t column : schema.key) {
    bool allIntegers = true;
    for (std::size_t key = 0; allIntegers && key < groups.keyCount(); ++key) {
      if (key + 16 < groups.keyCount()) prefetchRecord(groups.of(key + 16).front());
      const Field field = fieldAt(groups.of(key).front()->image(), column);
      allIntegers = field.empty() || field == nullField || isInteger(field);
    }
    numeric.push_back(allIntegers);
  }
  return numeric;
}

/// Twelve bytes of a key above its number. They settle most comparisons, and a processor sorts them in vectors.
using Head = hwy::uint128_t;

KeyIndex numberIn(Head head) { return static_cast<KeyIndex>(head.lo); }

Buffer<Head> sortedHeads(const Buffer<std::string_view>& texts) {
  std::string_view shared = texts.front();
  for (std::size_t key = 1; key < texts.size() && !shared.empty(); ++key) {
    if (!texts[key].starts_with(shared)) shared = {shared.begin(), std::ranges::mismatch(shared, texts[key]).in1};
  }
  Buffer<Head> heads(texts.size());
  forEachPiece(texts.size(), 1 << 16, [&](Piece piece) {
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      std::array<char, 16> bytes{};
      texts[key].copy(bytes.data(), 12, shared.size());
      heads[key].hi = qFromBigEndian<std::uint64_t>(bytes.data());
      heads[key].lo = qFromBigEndian<std::uint64_t>(bytes.data() + 8) | key;
    }
  });
  hwy::Sorter()(heads.data(), heads.size(), hwy::SortAscending());

  std::vector<std::span<Head>> ties;
  const auto differ = [](Head a, Head b) { return a.hi != b.hi || a.lo >> 32 != b.lo >> 32; };
  for (auto first = heads.begin();
       (first = std::adjacent_find(first, heads.end(), std::not_fn(differ))) != heads.end();) {
    const auto end = std::find_if(first + 1, heads.end(), [&](Head head) { return differ(*first, head); });
    ties.emplace_back(std::exchange(first, end), end);
  }
  forEachPiece(ties.size(), 256, [&](Piece piece) {
    for (std::span tie : std::span(ties).subspan(piece.begin, piece.end - piece.begin))
      parallelSort(tie, [&](Head a, Head b) { return texts[numberIn(a)] < texts[numberIn(b)]; });
  });
  return heads;
}

}  // namespace

bool isInteger(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

KeyedRecords sortKeys(const KeyedRecords& groups, const Schema& schema) {
  const std::vector<bool> numeric = numericColumns(groups, schema);
  Buffer<std::string_view> texts(groups.keyCount());
  const auto memory = mapPieces<ByteSink>(texts.size(), keysPerPiece, [&](Piece piece, ByteSink& text) {
    std::string scratch;
    std::vector<std::size_t> starts{0};
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      if (key + 16 < piece.end) prefetchRecord(groups.of(key + 16).front());
      for (std::size_t part = 0; part < schema.key.size(); ++part)
        appendSortable(text, fieldAt(groups.of(key).front()->image(), schema.key[part]), numeric[part], scratch);
      starts.push_back(text.size());
    }
    for (std::size_t at = 0; at + 1 < starts.size(); ++at)
      texts[piece.begin + at] = text.view().substr(starts[at], starts[at + 1] - starts[at]);
  });
  const Buffer<Head> heads = sortedHeads(texts);

  KeyedRecords sorted;
  sorted.ranges.resize(heads.size());
  forEachPiece(heads.size(), 1 << 16, [&](Piece piece) {
    for (std::size_t key = piece.begin; key < piece.end; ++key)
      sorted.ranges[key] = groups.ranges[numberIn(heads[key])];
  });
  std::vector<std::uint32_t> starts{0};
  for (std::uint32_t total = 0, key = 0; key < heads.size(); ++key) {
    total += sorted.ranges[key].end - sorted.ranges[key].begin;
    if ((key + 1) % keysPerPiece == 0 || key + 1 == heads.size()) starts.push_back(total);
  }
  sorted.records.resize(starts.back());
  forEachPiece(heads.size(), keysPerPiece, [&](Piece piece) {
    std::uint32_t next = starts[piece.number];
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      if (key + 16 < piece.end) prefetch(static_cast<const void*>(&groups.records[sorted.ranges[key + 16].begin]));
      const auto [begin, end] = std::exchange(sorted.ranges[key], {next, next});
      for (std::uint32_t at = begin; at < end; ++at) sorted.records[next++] = groups.records[at];
      sorted.ranges[key].end = next;
    }
  });
  return sorted;
}

}  // namespace zl
