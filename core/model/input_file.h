#pragma once

#include <QString>
#include <cstdint>
#include <set>
#include <vector>

#include "core/base/parallel.h"
#include "core/model/date_text.h"
#include "core/model/keyed_records.h"
#include "core/model/log_origin.h"

namespace zl {

enum class Role : std::uint8_t { Table, Dimension, Changes, Dump, OtherTable, BeforeImages };

/// Whether a server or a capture tool wrote a log, so that each of its records has a LogOrigin.
enum class Capture : std::uint8_t { None, Binary, Json };

struct Place {
  QString path;
  /// 0 for none. In a binary log, a byte.
  std::uint64_t line = 0;
  bool isInBinary = false;

  /// "binlog.csv:14" or "binlog.000002 at 1534"
  QString text() const;
};

/// The records of one file or folder. It never changes once read, so datasets and threads share it.
struct InputFile {
  /// A folder's lines are numbered on from one of its files to the next.
  struct Part {
    QString path;
    std::uint32_t linesBefore;
  };

  QString path;
  std::vector<Part> parts;
  Role role = Role::Changes;
  std::vector<RecordArena> memory;
  Buffer<KeyedEntry> entries;
  /// Changes and dimension rows that have no key. A table keeps such rows among its entries.
  std::vector<const Record*> keyless;

  /// A log's days.
  std::set<Day> days;
  /// How many fields each change has in Record::extraFields.
  std::size_t orderColumns = 0;
  /// Ordered by a modification time, which ties and can mislead, rather than by a log position.
  bool orderedByTime = false;
  DateOrder dateOrder = DateOrder::YearFirst;
  /// 0 for the log as first given; n for the nth correction, which replaces the days that it contains.
  std::size_t edition = 0;
  /// A user made it in the sandbox, and it is on no disk.
  bool holdsEdits = false;

  Capture capture = Capture::None;
  /// Where its days were cut, if it is a log of instants.
  QString zone;

  /// Gives each record the dates that `change` makes of its own. Called on any thread.
  template <class Change>
  void redate(Change change) {
    forEachPiece(memory.size(), 1, [&](Piece piece) {
      memory[piece.number].forEach([&](Record& record) { record.setInterval(change(record.interval())); });
    });
  }

  Place placeOf(std::uint32_t line) const;
  Place placeOf(const Record& record) const;
  std::optional<LogOrigin> originOf(const Record& record) const;
  [[noreturn]] void refuse(const Record& record, const QString& why) const;
};

}  // namespace zl
