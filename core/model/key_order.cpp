#include "core/model/key_order.h"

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

struct SortableKey {
  /// The first bytes of `text`, which settle most comparisons without following its pointer.
  std::array<std::uint64_t, 2> head;
  const char* text;
  std::uint32_t size;
  KeyIndex group;

  bool operator<(const SortableKey& other) const {
    if (head != other.head) return head < other.head;
    return std::string_view(text, size) < std::string_view(other.text, other.size);
  }
};

}  // namespace

bool isInteger(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

KeyedRecords sortKeys(const KeyedRecords& groups, const Schema& schema) {
  const std::vector<bool> numeric = numericColumns(groups, schema);
  Buffer<SortableKey> keys(groups.keyCount());
  const auto texts = mapPieces<ByteSink>(keys.size(), keysPerPiece, [&](Piece piece, ByteSink& text) {
    std::string scratch;
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      if (key + 16 < piece.end) prefetchRecord(groups.of(key + 16).front());
      const std::size_t before = text.size();
      for (std::size_t part = 0; part < schema.key.size(); ++part) {
        appendSortable(text, fieldAt(groups.of(key).front()->image(), schema.key[part]), numeric[part], scratch);
      }
      keys[key].size = static_cast<std::uint32_t>(text.size() - before);
    }
    const char* next = text.view().data();
    for (std::size_t key = piece.begin; key < piece.end; next += keys[key++].size) {
      std::array<char, 16> head{};
      std::memcpy(head.data(), next, std::min<std::size_t>(head.size(), keys[key].size));
      keys[key] = {{qFromBigEndian<std::uint64_t>(head.data()), qFromBigEndian<std::uint64_t>(head.data() + 8)},
                   next,
                   keys[key].size,
                   static_cast<KeyIndex>(key)};
    }
  });
  parallelSort(keys, std::less());

  KeyedRecords sorted;
  sorted.ranges.resize(keys.size());
  std::uint32_t total = 0;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const auto count = static_cast<std::uint32_t>(groups.of(keys[key].group).size());
    sorted.ranges[key] = {total, total + count};
    total += count;
  }
  sorted.records.resize(total);
  forEachPiece(keys.size(), keysPerPiece, [&](Piece piece) {
    for (std::size_t key = piece.begin; key < piece.end; ++key) {
      std::ranges::copy(groups.of(keys[key].group), sorted.records.begin() + sorted.ranges[key].begin);
    }
  });
  return sorted;
}

}  // namespace zl
