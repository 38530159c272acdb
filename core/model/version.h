#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "core/model/keyed_records.h"

namespace zl {

/// One row of a zipper table. Monthly copies share a record.
struct Version {
  const Record* record = nullptr;
  Interval interval;

  Image image() const { return record->image(); }
  /// Whether it is a row of an existing table, with the dates that it has there.
  bool isAsStored() const { return record->hasBookkeeping() && interval == record->interval(); }
  /// For equal rows: orders those that their tables store with different bookkeeping.
  bool hasLesserBookkeeping(const Version& other) const {
    return isAsStored() && other.isAsStored() && record->extraFields() < other.record->extraFields();
  }

  /// Rows are equal by their values, wherever those were read.
  bool operator==(const Version& other) const {
    return interval == other.interval && (record == other.record || image() == other.image());
  }
  bool operator<(const Version& other) const {
    return interval != other.interval ? interval < other.interval : image() < other.image();
  }
};

using Versions = std::vector<Version>;

enum class Side : std::uint8_t { Both, Before, After };

/// A row or a change in a list that mixes keys.
struct ListedRow {
  Version row;
  KeyIndex key;
  Side side;
};

using ListedRows = Buffer<ListedRow>;

/// A zipper table, wherever its rows come from. Replaces `rows` with one key's, sorted. Safe on any thread, and valid
/// while what it views lives.
using TableView = std::function<void(KeyIndex key, Versions& rows)>;

/// The rows of `table` that are valid at `moment`.
inline TableView validAt(TableView table, Moment moment) {
  return [table = std::move(table), moment](KeyIndex key, Versions& rows) {
    table(key, rows);
    std::erase_if(rows, [&](const Version& row) { return !row.interval.contains(moment); });
  };
}
inline TableView validOn(TableView table, Day day) { return validAt(std::move(table), Moment::endOf(day)); }

}  // namespace zl
