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

/// The rows of `table` that are valid on `day`.
inline TableView validOn(TableView table, Day day) {
  return [table = std::move(table), day](KeyIndex key, Versions& rows) {
    table(key, rows);
    std::erase_if(rows, [&](const Version& row) { return !row.interval.contains(day); });
  };
}

}  // namespace zl
