#pragma once

#include <span>
#include <vector>

#include "core/model/dataset.h"

namespace zl {

/// One key's changes of one day, in order.
struct KeyChanges {
  const Record* const* first;
  std::uint32_t count;
  KeyIndex key;

  Records all() const { return {first, count}; }
  const Record& last() const { return *first[count - 1]; }
};

/// An edition of the log by day, as the jobs read it. It borrows the edition.
class DayIndex {
 public:
  DayIndex(const Edition& edition, Day loadedOn, bool cutsInUtc = false);

  /// In key order. The load day has the dimension's rows.
  std::span<const KeyChanges> on(Day day) const;

 private:
  Day first_;
  std::vector<std::size_t> starts_;
  Buffer<KeyChanges> entries_;
};

}  // namespace zl
