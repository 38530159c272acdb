#pragma once

#include <optional>

#include "core/io/record_builder.h"
#include "core/model/conventions.h"

namespace zl {

struct TableColumns {
  RecordColumns record;
  std::size_t start = 0;
  std::size_t end = 0;
};

/// Which rows of a large table are worth keeping. Those that an unreadable date leaves in doubt always are.
struct RowChoice {
  /// Keep the rows that either end-date convention would call valid on this day, or the open rows for Day::open()...
  std::optional<Day> around;
  /// ...and the rows of the keys that KeyCode::isSampled picks, up to a little after that day.
  int thinning = 0;
  static constexpr int daysSampledAfter = 14;
};

/// An existing table with its ends as they are written: the end-date convention is not yet applied.
struct RawTable {
  InputFile file;
  DateStyle dateStyle;
  /// As Conventions::markers, with the commonest open end first unless one was given.
  std::vector<Value> markers;
  /// The plausible dates in each column.
  std::set<Day> starts;
  std::set<Day> ends;
};

/// Impossible dates are kept as markers, never refused.
RawTable readTable(DelimitedReader& reader, const TableColumns& columns, const std::optional<Value>& openEnd,
                   DateOrder dateOrder, RowChoice choice, Progress& progress);

}  // namespace zl
