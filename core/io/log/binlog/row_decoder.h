#pragma once

#include "core/io/log/binlog/events.h"
#include "core/io/log/binlog/table_map.h"
#include "core/io/log/charsets.h"
#include "core/model/zone_clock.h"

namespace zl {

/// The rows of one event, still packed.
struct PackedRows {
  /// `body` starts after the table's number and the flags. `plain` holds what was compressed. Throws Damaged.
  PackedRows(EventType event, std::string_view body, const TableMap& map, std::string& plain);

  static bool areIn(EventType event);
  /// Throws Damaged.
  std::size_t count(const TableMap& map) const;

  RecordType type;
  /// Which columns each of a row's two images has. Empty for an image that it lacks.
  std::string_view inBefore, inAfter;
  std::string_view rows;
};

/// A value that cannot be turned into text, and what to do about it.
struct Undecodable {
  QString why;
};

/// Turns one table's packed rows into images. One thread uses it at a time.
class RowDecoder {
 public:
  RowDecoder(const TableMap& map, const RowShape& shape, ZoneClock& clock);

  /// Takes one image off `rows`; it is valid until the next call. A column that is left out gets its default if
  /// `insertedAt` is given, and is otherwise absent. Throws Damaged and Undecodable.
  Image next(ByteReader& rows, std::string_view present, std::optional<Moment> insertedAt);

 private:
  void appendValue(std::size_t column, std::string_view bytes);
  void appendString(std::size_t column, std::string_view bytes);
  void appendTime(const WireColumn& wire, ByteReader value);

  const TableMap* map_;
  const RowShape* shape_;
  ZoneClock* clock_;
  std::vector<CharsetDecoder> charsets_;
  ByteSink image_;
  ByteSink json_;
};

}  // namespace zl
