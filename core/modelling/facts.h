#pragma once

#include "core/io/read/table_reader.h"
#include "core/model/zone_clock.h"
#include "core/modelling/relation.h"

namespace zl {

/// A fact table, opened but not read.
struct Facts {
  std::shared_ptr<TableReader> reader;
  Columns key;
  /// Without one, each fact meets its key's last row.
  std::optional<std::size_t> date;
  DateOrder dateOrder = DateOrder::YearFirst;
  QTimeZone zone;

  const FileLayout& layout() const { return reader->layout(); }
};

/// A day stands for its last moment.
inline Moment momentOfFact(const ParsedTime& time, ZoneClock& clock) {
  if (time.offset) return clock.timeAt(time.utcMicros());
  return time.precision == ParsedTime::noClock ? Moment::endOf(time.day) : time.wallClock();
}

/// A dimension that facts are matched with. The name is what a fact's `source` column would say.
struct NamedRelation {
  std::string name;
  SharedRelation relation;
};

/// The row that was valid when a fact happened.
struct Match {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t source = 0;
  /// A place in Relation::rows.
  std::uint32_t row = none;
};

/// Reads the facts as TableReader::read does, with a match for each row of a block. The relations must have one row at
/// a time. Throws UserError and Cancelled.
void matchFacts(const Facts& facts, const std::vector<NamedRelation>& sources, Progress& progress,
                const std::function<void(RowBlock&, std::span<const Match>, std::size_t slot)>& parse,
                const std::function<void(std::size_t slot)>& collect);

/// Counts the facts that had no match, and remembers the first.
struct Unmatched {
  std::size_t count = 0;
  std::uint32_t firstLine = std::numeric_limits<std::uint32_t>::max();

  void add(Unmatched more) { *this = {count + more.count, std::min(firstLine, more.firstLine)}; }
  /// Once the facts are read.
  QStringList notices(const Facts& facts) const;
};

/// Rows that were read in blocks, to be written in the same order.
class StoredRows {
 public:
  /// Append a row's image to it, then call `endRow`.
  ByteSink& text() { return text_; }
  void endRow();
  /// Takes the other's rows, which leaves it ready for more.
  void take(StoredRows& block);
  /// `stream` has the columns.
  static RowStream streamOf(RowStream stream, std::shared_ptr<const StoredRows> rows);

 private:
  /// A few rows of the text so far, or of a block that was taken.
  struct Chunk {
    std::size_t block;
    std::size_t begin;
    std::size_t end;
    std::size_t rows;
  };

  ByteSink text_;
  std::vector<Buffer<char>> blocks_;
  std::vector<Chunk> chunks_;
};

}  // namespace zl
