#pragma once

#include <optional>
#include <string_view>

#include "core/base/byte_sink.h"
#include "core/model/day.h"

namespace zl {

/// Where and when a binary log, Canal, Maxwell or Debezium has a change.
struct LogOrigin {
  /// In UTC as it is read, and on the zone's clock once it is in a record.
  Moment time;
  /// A line, or in a binary log a byte.
  std::uint64_t position = 0;
  /// Which of the log's files.
  std::uint32_t part = 0;
  std::string_view transaction;

  /// To and from a record's extra fields.
  void appendTo(ByteSink& out) const;
  static std::optional<LogOrigin> from(std::string_view bytes);
};

}  // namespace zl
