#pragma once

#include "core/io/log/binlog/byte_reader.h"
#include "core/io/log/log_source.h"
#include "core/io/log/table_definition.h"

namespace zl {

enum class WireType : std::uint8_t {
  Tiny = 1,
  Short = 2,
  Long = 3,
  Float = 4,
  Double = 5,
  OldTimestamp = 7,
  LongLong = 8,
  Int24 = 9,
  Date = 10,
  OldTime = 11,
  OldDateTime = 12,
  Year = 13,
  Varchar = 15,
  Bit = 16,
  Timestamp = 17,
  DateTime = 18,
  Time = 19,
  CompressedBlob = 140,
  CompressedVarchar = 141,
  Vector = 242,
  Json = 245,
  Decimal = 246,
  Enum = 247,
  Set = 248,
  Blob = 252,
  String = 254,
  Geometry = 255,
};

/// How a row event holds one column's values.
struct WireColumn {
  WireType type;
  /// A value has `width` bytes, or else as many as a number of `lengthWidth` bytes before it says.
  std::uint32_t width = 0;
  std::uint32_t lengthWidth = 0;
  /// A decimal's digits, or the bytes of a CHAR.
  int size = 0;
  int scale = 0;

  std::string_view take(ByteReader& row) const { return row.take(lengthWidth == 0 ? width : row.little(lengthWidth)); }
};

std::uint32_t decimalWidth(int precision, int scale);

/// What a table-map event says of the row events after it.
struct TableMap {
  /// `body` starts at the database's name, and must outlive this. Throws Damaged.
  TableMap(std::string_view body, Server writer);

  /// The columns as the log and the definition together describe them. Nothing, and `why` says what to do, if they
  /// disagree or leave the columns without names. Throws Damaged.
  std::optional<RowShape> shapeWith(const TableDefinition& definition, QString& why) const;

  TableName name;
  std::vector<WireColumn> columns;
  std::string_view metadata;
  Server server;
};

}  // namespace zl
