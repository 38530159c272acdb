#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/bookkeeping.h"
#include "core/model/partition.h"
#include "core/model/version.h"

namespace zl {

enum class Layout : std::uint8_t { Monthly, Continuous };
enum class EndDate : std::uint8_t { Exclusive, Inclusive };
enum class Grain : std::uint8_t { Day, Instant };

/// The layout given, or else the usual one. Instants are never cut by month. Throws UserError.
Layout layoutAt(Grain grain, std::optional<Layout> given, Layout usual);

/// How a table is cut and stored, and how its dates are written.
struct Conventions {
  Layout layout = Layout::Monthly;
  EndDate endDate = EndDate::Exclusive;
  Grain grain = Grain::Day;
  /// How many microseconds an inclusive end lies before the next start.
  std::int64_t tick = Moment::perDay;
  DateStyle dateStyle;
  /// For a table of whole days whose ends have another time than its starts, such as 23:59:59.
  std::optional<DateStyle> endStyle;
  /// The text of each Day marker: the open end, then whatever else an existing table has in place of a date.
  std::vector<Value> markers{"9999-12-31"};
  std::string startColumn = "start_date";
  std::string endColumn = "end_date";
  ColumnType startType;
  ColumnType endType;
  /// No close-out ran up to this day: rows that start earlier were backdated when the table was loaded.
  Day backdatedUntil = Day::unreadable(0);

  /// The stored ones come first.
  std::vector<Bookkeeping> bookkeeping;
  /// An existing table's columns, where they are not the data, the start and the end in that order.
  std::vector<std::string> columnOrder;
  PartitionBy partitionBy = PartitionBy::StartAndEnd;
  /// From the outer folder in. Each is the start, the end or a bookkeeping column.
  std::vector<std::string> partitionColumns{startColumn, endColumn};
  /// A level of an existing table's folders that no job here knows of, such as its daily copies.
  std::optional<std::string> foreignFolder;

  /// The next close-out after `day`, which no row may cross.
  Day nextCut(Day day) const {
    return layout == Layout::Monthly ? std::max(day, backdatedUntil).firstOfNextMonth() : Day::open();
  }
  bool closesOutOn(Day day) const { return nextCut(day - 1) == day; }
  bool isInstant() const { return grain == Grain::Instant; }

  /// What stands in the end column of a row that ends at `end`, and in the name of a partition.
  Moment writtenEnd(Moment end) const { return endDate == EndDate::Inclusive && end.day().isDate() ? end - tick : end; }
  Day writtenEnd(Day end) const {
    return isInstant() || end == Partition::anyClose ? end : writtenEnd(Moment(end)).day();
  }
  Value spell(Moment moment) const;
  Value spellEnd(Moment end) const;

  /// Sets `partitionBy` and its columns: those of `preferred` that fit, and others made up as needed.
  void partition(PartitionBy by, const std::vector<std::string>& preferred = {});
  /// What a partition column of this name would hold.
  std::optional<Bookkeeping::Kind> partitionKindOf(std::string_view name) const;
  /// Whether the closed rows of all days share a partition, so that every job must write them again.
  bool rewritesHistory() const { return partitionBy >= PartitionBy::Status; }
  /// Where rows with these dates belong, and where this row is.
  Partition partitionFor(Interval interval) const;
  Partition partitionOf(const Version& row) const;
  /// One for each of `partitionColumns`.
  std::vector<Value> valuesOf(Partition partition) const;
  /// start_date=2019-06-28/end_date=2019-07-01
  QString folder(Partition partition) const;
  /// "06-28 → 07-01", and its second half alone
  QString shortName(Partition partition) const;
  QString shortEnd(Day end) const;

  const Bookkeeping* findBookkeeping(std::string_view name) const;
  /// What a column that follows from its row should hold.
  Value trueValue(const Bookkeeping& column, const Version& row) const;
  /// The stored value while the row is as it was stored, and otherwise the true one if that is known.
  Value valueIn(const Bookkeeping& column, const Version& row) const;
  bool isTrue(const Bookkeeping& column, const Version& row) const;

  /// "monthly · end date exclusive · open end 9999-12-31"
  QString summary() const;
};

}  // namespace zl
