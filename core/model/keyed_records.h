#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/base/buffer.h"
#include "core/model/key_code.h"
#include "core/model/record.h"

namespace zl {

/// A key's rank among all the keys of a dataset, in output order.
using KeyIndex = std::uint32_t;

/// How many keys one thread takes at a time.
inline constexpr std::size_t keysPerPiece = 2048;

struct KeyedEntry {
  Record* record;
  KeyCode key;
};

/// Each key's records, side by side. It does not own them.
struct KeyedRecords {
  struct Range {
    std::uint32_t begin;
    std::uint32_t end;
  };

  static constexpr std::size_t lookAhead = 24;

  Buffer<const Record*> records;
  Buffer<Range> ranges;

  std::size_t keyCount() const { return ranges.size(); }

  Records of(std::size_t key) const {
    if (key >= ranges.size()) return {};
    return {records.data() + ranges[key].begin, records.data() + ranges[key].end};
  }

  /// Like `of`, for a loop over consecutive keys: it starts fetching the records that come next.
  Records visit(std::size_t key) const {
    if (key >= ranges.size()) return {};
    const std::size_t last = std::min(records.size(), ranges[key].end + lookAhead);
    for (std::size_t next = ranges[key].begin + lookAhead; next < last; ++next) prefetchRecord(records[next]);
    return of(key);
  }
};

}  // namespace zl
