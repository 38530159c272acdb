#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/schema.h"

namespace zl {

/// How an existing table differs from its source by design, so that an audit does not call it a fault.
struct Pairing {
  /// Columns that the source lacks. They are NULL in its images.
  Columns tableOnly;
  /// Columns that disagree with the source on most rows, as a hashed phone does.
  Columns derived;
  /// The tracked columns, less those two kinds. Ascending.
  Columns compared;

  /// The table keeps a deleted key as a row with one of `deletedValues` in this column.
  std::optional<std::size_t> deletedColumn;
  std::vector<std::string> deletedValues;

  /// The table has only some of the source's keys. The others' changes are left out of the editions.
  bool tableIsSample = false;
  /// The source has only some of the table's keys. The others are not judged against it.
  bool sourceIsSample = false;

  /// Whether a row of the table can be made from the source's values alone.
  bool sourceGivesWholeRows() const { return tableOnly.empty() && derived.empty(); }
  bool sameValues(Image a, Image b) const { return a == b || Schema::sameIn(compared, a, b); }
  bool marksDeleted(Image image) const {
    return deletedColumn && std::ranges::count(deletedValues, fieldAt(image, *deletedColumn)) > 0;
  }
};

}  // namespace zl
