#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/buffer.h"
#include "core/io/log/binlog/byte_reader.h"

// A binary log's framing, checksums and compression. Everything here throws Damaged.
namespace zl {

enum class EventType : std::uint8_t {
  Query = 2,
  Stop = 3,
  Rotate = 4,
  FormatDescription = 15,
  Xid = 16,
  ExecuteLoad = 18,
  TableMap = 19,
  WriteRowsV1 = 23,
  DeleteRowsV1 = 25,
  Incident = 26,
  WriteRows = 30,
  DeleteRows = 32,
  Gtid = 33,
  AnonymousGtid = 34,
  XaPrepare = 38,
  PartialUpdate = 39,
  Payload = 40,
  TaggedGtid = 42,
  AnnotateRows = 160,
  MariaGtid = 162,
  StartEncryption = 164,
  CompressedQuery = 165,
  CompressedWriteRowsV1 = 166,
  CompressedDeleteRowsV1 = 168,
};

struct Event {
  static constexpr std::size_t headerSize = 19;

  /// Seconds since 1970.
  std::uint32_t time;
  EventType type;
  std::uint32_t server;
  std::uint16_t flags;
  std::uint64_t position;
  /// With its header and any checksum.
  std::string_view bytes;

  /// Whether nothing is lost by passing over it.
  bool isHarmless() const;
  bool hasRightChecksum() const;
};

/// Cuts a stream into events. Memory follows the bytes that are there, not the lengths that they claim.
class EventStream {
 public:
  /// Appends some bytes. False at the end.
  using Fill = std::function<bool(Buffer<char>&)>;

  explicit EventStream(Fill fill) : fill_(std::move(fill)) {}

  /// Empty if fewer are left. These bytes and an event's are valid until the next call.
  std::string_view take(std::size_t count);
  /// Nothing at the end, or where the rest is only part of an event.
  std::optional<Event> next();
  std::uint64_t position() const { return position_; }
  bool hasRest() const { return begin_ < bytes_.size(); }

 private:
  bool has(std::size_t count);

  Fill fill_;
  Buffer<char> bytes_;
  std::size_t begin_ = 0;
  std::uint64_t position_ = 0;
};

/// The events of one of MySQL's compressed transactions. It borrows `body`.
EventStream eventsInPayload(std::string_view body);
/// What one of MariaDB's compressed events ends with.
std::string inflated(std::string_view bytes);
/// The value of one of MariaDB's COMPRESSED columns.
std::string expandedColumn(std::string_view bytes);

}  // namespace zl
