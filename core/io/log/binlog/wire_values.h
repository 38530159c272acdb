#pragma once

#include "core/base/byte_sink.h"
#include "core/io/log/binlog/byte_reader.h"

// The server's packed numbers, dates and JSON, as text. Everything here throws Damaged.
namespace zl {

void appendPackedDecimal(ByteSink& out, std::string_view bytes, int precision, int scale);

/// A date or a time in its parts, which need not be those of a real one.
struct WireTime {
  std::int64_t year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, micros = 0;

  /// From year × 13 + month, day, hour, minute and second in bit fields.
  static WireTime unpack(std::uint64_t fields, std::int64_t micros);
  void appendDate(ByteSink& out) const;
  void appendDateTime(ByteSink& out, int scale) const;
};

/// A TIME of hours, minutes and seconds in bit fields, above 24 bits of microseconds, and negated if it is negative.
void appendPackedTime(ByteSink& out, std::int64_t packed, int scale);

/// MySQL's binary JSON, not yet quoted as a field.
void appendBinaryJson(ByteSink& out, std::string_view bytes, Server server);

}  // namespace zl
