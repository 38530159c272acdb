#pragma once

#include <cstdint>
#include <cstring>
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

/// One line of an input: a change, a dimension row (Loaded), a row of an existing table (Stored), of a later dump
/// (Dumped) or of a table to compare with (Other), or the row as a change says that it found it (Before).
/// It lives in a RecordArena with its bytes right behind it, so one cache miss fetches all of it.
struct Record {
  static constexpr std::size_t mostFiles = std::size_t{1} << 16;
  static constexpr int sizeBits = 26;

  /// Throws UserError if the image or the file's number is beyond what a record holds.
  Record(Interval when, std::size_t fileNumber, std::uint32_t lineNumber, std::size_t imageBytes,
         std::size_t extraBytes, RecordType kind)
      : interval(when),
        line(lineNumber),
        file(static_cast<std::uint16_t>(fileNumber)),
        extraSize(static_cast<std::uint16_t>(extraBytes)),
        imageSize(imageBytes & ((1U << sizeBits) - 1)),
        type(kind) {
    if (imageBytes != imageSize || fileNumber + 1 >= mostFiles) [[unlikely]]
      refuseSize(imageBytes != imageSize);
  }

  /// A stored row's dates. Any other record starts when it happened.
  Interval interval;
  std::uint32_t line;
  std::uint16_t file;
  std::uint16_t extraSize;
  std::uint32_t imageSize : sizeBits;
  RecordType type : 4;
  /// -1, 0 or 1, for a change in a log of instants.
  std::int32_t daysAheadOfUtc : 2 = 0;

  void setDayInUtc(Day inUtc) { daysAheadOfUtc = day() > inUtc ? 1 : (day() < inUtc ? -1 : 0); }

  Day day() const { return interval.start.day(); }
  Day dayInUtc() const { return day() - daysAheadOfUtc; }
  bool isDelete() const { return type == RecordType::Delete; }
  Image image() const { return {bytes(), imageSize}; }
  /// A table to compare with may lack the first one's bookkeeping columns.
  bool hasBookkeeping() const { return type == RecordType::Stored || (type == RecordType::Other && extraSize > 0); }
  /// A change's values in the columns that order a day, or its LogOrigin, or a table row's bookkeeping values.
  Image extraFields() const { return {bytes() + imageSize, extraSize}; }
  bool precedesInInput(const Record& other) const { return file != other.file ? file < other.file : line < other.line; }

 private:
  [[noreturn]] static void refuseSize(bool isOfImage);
  const char* bytes() const { return reinterpret_cast<const char*>(this + 1); }
};

using Records = std::span<const Record* const>;

inline void prefetchRecord(const Record* record) {
  for (const int offset : {0, 64, 96}) prefetch(reinterpret_cast<const char*>(record) + offset);
}

/// Owns records. They keep their addresses until it is destroyed, even when it is moved.
class RecordArena {
 public:
  /// `bytes` is the image followed by the extra fields, with the sizes that `header` gives.
  Record* add(const Record& header, std::string_view bytes) {
    const std::size_t size = sizeof(Record) + (bytes.size() + alignof(Record) - 1) / alignof(Record) * alignof(Record);
    if (size > room_.size()) grow(size);
    auto* record = new (room_.data()) Record(header);
    if (!bytes.empty()) std::memcpy(room_.data() + sizeof(Record), bytes.data(), bytes.size());
    room_ = room_.subspan(size);
    return record;
  }

 private:
  void grow(std::size_t atLeast);

  std::vector<Buffer<char>> blocks_;
  std::span<char> room_;
};

/// An arena that any thread may add to.
class SharedArena {
 public:
  const Record* add(const Record& header, std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    return arena_.add(header, bytes);
  }

 private:
  std::mutex mutex_;
  RecordArena arena_;
};

}  // namespace zl
