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

/// The changes of one day, in key order.
class DayChanges {
 public:
  struct Entry {
    std::uint32_t first;
    std::uint32_t count;
    KeyIndex key;
  };

  DayChanges(const Record* const* records, std::span<const Entry> entries) : records_(records), entries_(entries) {}

  std::size_t size() const { return entries_.size(); }
  KeyChanges operator[](std::size_t at) const {
    return {records_ + entries_[at].first, entries_[at].count, entries_[at].key};
  }

 private:
  const Record* const* records_;
  std::span<const Entry> entries_;
};

/// An edition of the log by day, as the jobs read it. It borrows the edition.
class DayIndex {
 public:
  DayIndex(const Edition& edition, Day loadedOn, bool cutsInUtc = false);

  /// The load day has the dimension's rows.
  DayChanges on(Day day) const;

 private:
  Day first_;
  std::vector<std::size_t> starts_;
  const Record* const* records_;
  Buffer<DayChanges::Entry> entries_;
};

}  // namespace zl
