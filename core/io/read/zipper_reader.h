#pragma once

#include <optional>

#include "core/io/read/record_builder.h"
#include "core/model/conventions.h"

namespace zl {

struct ZipperColumns {
  RecordColumns record;
  std::size_t start = 0;
  std::size_t end = 0;
};

/// What the user has said about a table's dates.
struct ZipperDates {
  std::optional<Value> openEnd;
  DateOrder order = DateOrder::YearFirst;
  std::optional<Grain> grain;
};

/// Which rows of a large table are worth keeping. Those that an unreadable date leaves in doubt always are.
struct RowChoice {
  /// Keep the rows that either end-date convention would call valid on this day, or the open rows for Day::open()...
  std::optional<Day> around;
  /// ...and the rows of the keys that KeyCode::isSampled picks, up to a little after that day.
  int thinning = 0;
  /// Keep no data of any row, not even its key but as a KeyCode.
  bool shapeOnly = false;

  static constexpr int daysSampledAfter = 14;
};

/// An existing table with its ends as they are written: the end-date convention is not yet applied.
struct RawTable {
  InputFile file;
  Grain grain = Grain::Day;
  DateStyle dateStyle;
  /// If a table of whole days ends its rows at 23:59:59. Those ends have been moved to their day's start.
  std::optional<DateStyle> endStyle;
  /// As Conventions::markers, with the commonest open end first unless one was given.
  std::vector<Value> markers;
  /// The plausible dates in each column.
  std::set<Day> starts;
  std::set<Day> ends;
  /// Of shapes only: some row may lack its key, which its code would not show.
  bool hasBlankKeys = false;
};

/// Impossible dates are kept as markers, never refused.
RawTable readZipperTable(TableReader& reader, const ZipperColumns& columns, const ZipperDates& dates, RowChoice choice,
                         Progress& progress);

/// People end open rows with NULL, with nines, or on a round date that they do not expect to see.
bool looksLikeOpenEnd(std::string_view text, const std::optional<ParsedTime>& time);

}  // namespace zl
