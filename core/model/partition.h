#pragma once

#include "core/model/day.h"

namespace zl {

enum class PartitionBy : std::uint8_t { StartAndEnd, End, Status, None };

/// One folder of the warehouse table. Like an interval, it is half-open. A table with no partitions has one, which
/// counts as open.
struct Partition {
  /// The start of a partition that takes rows of any start, and the end of one that takes all closed rows.
  static constexpr Day anyStart = Day::unreadable(40'000'000);
  static constexpr Day anyClose = Day::open() - 1;

  Day start;
  Day end;
  /// Under folders of both kinds, ACTIVE holds an end date or EXPIRED the open end.
  bool contradictsItself = false;

  bool isOpen() const { return end.isOpen(); }
  /// Whether the as-of query for `day` reads it.
  bool serves(Day day) const { return start == anyStart ? day < end : Interval{start, end}.contains(day); }
  auto operator<=>(const Partition&) const = default;
};

/// What Hive calls a partition value that is NULL or empty.
inline constexpr std::string_view hiveDefaultPartition = "__HIVE_DEFAULT_PARTITION__";

}  // namespace zl
