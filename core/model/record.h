#pragma once

#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <vector>

#include "core/base/buffer.h"
#include "core/model/day.h"
#include "core/model/image.h"

namespace zl {

// NOLINTNEXTLINE(performance-enum-size): it shares a word of Record with other bit fields
enum class RecordType : std::uint32_t { Insert, Update, Delete, Upsert, Loaded, Stored, Dumped, Other, Before };

QString toText(RecordType type);
/// A change's type as a log spells it, in any language of the window.
std::string_view wordFor(RecordType type);

/// All that a record holds besides its bytes.
struct RecordHeader {
  /// A table row's dates. Any other record starts when it happened, and has no end.
  Interval interval;
  std::size_t file = 0;
  std::uint32_t line = 0;
  std::size_t imageSize = 0;
  std::size_t extraSize = 0;
  RecordType type = RecordType::Stored;
};

/// One line of an input: a change, a dimension row (Loaded), a row of an existing table (Stored), of a later dump
/// (Dumped) or of a table to compare with (Other), or the row as a change says that it found it (Before).
/// It lives in a RecordArena with its bytes right behind it, so one cache miss fetches all of it.
struct Record {
  static constexpr std::size_t mostFiles = std::size_t{1} << 16;
  static constexpr int sizeBits = 26;

  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;

  Moment start;
  std::uint32_t line;
  std::uint16_t file;
  std::uint16_t extraSize;
  std::uint32_t imageSize : sizeBits;
  /// Only a table row has room for an end, so it may change only between the types that agree in `hasEnd`.
  RecordType type : 4;
  /// -1, 0 or 1, for a change in a log of instants.
  std::int32_t daysAheadOfUtc : 2 = 0;

  static bool hasEnd(RecordType kind) { return kind == RecordType::Stored || kind == RecordType::Other; }

  Interval interval() const { return {start, hasEnd(type) ? *reinterpret_cast<const Moment*>(this + 1) : Day::open()}; }
  void setInterval(Interval dates) {
    start = dates.start;
    if (hasEnd(type)) new (static_cast<void*>(this + 1)) Moment(dates.end);
  }
  void setDayInUtc(Day inUtc) { daysAheadOfUtc = day() > inUtc ? 1 : (day() < inUtc ? -1 : 0); }

  RecordHeader header() const { return {interval(), file, line, imageSize, extraSize, type}; }
  Day day() const { return start.day(); }
  Day dayInUtc() const { return day() - daysAheadOfUtc; }
  bool isDelete() const { return type == RecordType::Delete; }
  Image image() const { return {bytes().data(), imageSize}; }
  /// A table to compare with may lack the first one's bookkeeping columns.
  bool hasBookkeeping() const { return type == RecordType::Stored || (type == RecordType::Other && extraSize > 0); }
  /// A change's values in the columns that order a day, or its LogOrigin, or a table row's bookkeeping values.
  Image extraFields() const { return {bytes().data() + imageSize, extraSize}; }
  /// The image, then the extra fields.
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(this) + bytesOffset(type), std::size_t{imageSize} + extraSize};
  }
  bool precedesInInput(const Record& other) const { return file != other.file ? file < other.file : line < other.line; }

  /// What a record takes of its arena.
  static std::size_t footprint(RecordType kind, std::size_t byteCount) {
    return bytesOffset(kind) + (byteCount + alignof(Record) - 1) / alignof(Record) * alignof(Record);
  }

 private:
  friend class RecordArena;

  explicit Record(const RecordHeader& header)
      : line(header.line),
        file(static_cast<std::uint16_t>(header.file)),
        extraSize(static_cast<std::uint16_t>(header.extraSize)),
        imageSize(header.imageSize & ((1U << sizeBits) - 1)),
        type(header.type) {
    if (header.imageSize != imageSize || header.file + 1 >= mostFiles) [[unlikely]]
      refuseSize(header.imageSize != imageSize);
    setInterval(header.interval);
  }

  static std::size_t bytesOffset(RecordType kind) { return sizeof(Record) + (hasEnd(kind) ? sizeof(Moment) : 0); }
  [[noreturn]] static void refuseSize(bool isOfImage);
};

using Records = std::span<const Record* const>;

inline void prefetchRecord(const Record* record) {
  for (const int offset : {0, 64, 96}) prefetch(reinterpret_cast<const char*>(record) + offset);
}

/// Owns records. They keep their addresses until it is destroyed, even when it is moved.
class RecordArena {
 public:
  /// `bytes` is the image followed by the extra fields, with the sizes that `header` gives. Throws UserError if the
  /// image or the file's number is beyond what a record holds.
  Record* add(const RecordHeader& header, std::string_view bytes) {
    const std::size_t size = Record::footprint(header.type, bytes.size());
    if (size > room_.size()) grow(size);
    auto* record = new (room_.data()) Record(header);
    if (!bytes.empty()) std::memcpy(room_.data() + Record::bytesOffset(header.type), bytes.data(), bytes.size());
    room_ = room_.subspan(size);
    return record;
  }

  template <class Visit>
  void forEach(Visit visit) {
    for (Buffer<char>& block : blocks_) {
      const char* end = &block == &blocks_.back() ? room_.data() : block.data() + block.size();
      for (char* at = block.data(); at != end;) {
        Record& record = *std::launder(reinterpret_cast<Record*>(at));
        at += Record::footprint(record.type, record.bytes().size());
        visit(record);
      }
    }
  }

 private:
  void grow(std::size_t atLeast);

  std::vector<Buffer<char>> blocks_;
  std::span<char> room_;
};

/// An arena that any thread may add to.
class SharedArena {
 public:
  const Record* add(const RecordHeader& header, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    return arena_.add(header, bytes);
  }

 private:
  std::mutex mutex_;
  RecordArena arena_;
};

}  // namespace zl
