#pragma once

#include <QStringList>
#include <memory>
#include <set>
#include <vector>

#include "core/model/conventions.h"
#include "core/model/input_file.h"
#include "core/model/pairing.h"
#include "core/model/version.h"

namespace zl {

/// The source as it was known at one time: as first given, or after a correction.
struct Edition {
  /// Each key's dimension row, then its changes in the order they happened. Skipped changes are left out.
  KeyedRecords changes;
  /// The last day that jobs run for.
  Day until;
  std::size_t changeCount = 0;
  /// What was skipped or uncertain.
  QStringList notices;
  /// Those that would fall on another day if days were cut in UTC.
  std::size_t changesOffUtcDay = 0;
};

/// What was read, before it is grouped by key.
struct Inputs {
  Schema schema;
  Conventions conventions;
  /// Indexed by Record::file.
  std::vector<std::shared_ptr<const InputFile>> files;
  QStringList notices;

  /// The source's first day: that of the dimension, or the day before the log.
  Day loadedOn;
  bool loadedOnIsAssumed = false;
  std::optional<Day> until;
  /// From an existing table's first start to its latest start or close.
  DayRange tableDays;
  /// Dates in that table that lie too far after all others to be real.
  DayRange strayDays;
  /// The day of a later dump of the source, if one was given.
  std::optional<Day> dumpedOn;
  Pairing pairing;
  /// Stored rows whose bookkeeping a repair or a conversion has put right.
  std::shared_ptr<SharedArena> remade = std::make_shared<SharedArena>();

  /// The last day whose job has run on an existing table.
  Day tableThrough() const {
    return std::max(tableDays.empty() ? loadedOn : tableDays.last, until.value_or(Day::unreadable(0)));
  }
  bool isPossible(Day day) const { return day.isPlausible() && !strayDays.contains(day); }
  bool hasPossibleDates(Interval interval) const {
    return isPossible(interval.start.day()) && (interval.isOpen() || isPossible(interval.end.day()));
  }
  /// The logs that speak for one day in one edition.
  std::vector<const InputFile*> logsOn(Day day, std::size_t edition) const;

  bool has(Role role) const;
  bool hasSource() const { return has(Role::Changes) || has(Role::Dimension); }
  /// Where days are cut. Empty unless there is a log of instants.
  QString zone() const;
  /// "binlog.csv:14"
  QString placeOf(const Record& record) const;
  /// Throws UserError at the first row of the table whose start or end is no date.
  void requireReadableDates() const;
};

/// The inputs, grouped by key. It never changes, so any thread may read it.
struct Dataset : Inputs {
  /// One record of each key.
  Buffer<const Record*> keys;
  /// The rows of an existing table, in file order.
  KeyedRecords stored;
  /// Those of the table last given to compare with, and of the later dump.
  KeyedRecords other;
  KeyedRecords dump;
  /// The before images that a key's earlier state does not give.
  KeyedRecords befores;
  std::vector<Edition> editions;

  std::size_t keyCount() const { return keys.size(); }
  QString keyText(KeyIndex key) const { return schema.keyText(keys[key]->image()); }
  const Edition& latest() const { return editions.back(); }
  std::size_t latestEdition() const { return editions.size() - 1; }
  /// From the first day of the table or the source to the last.
  DayRange days() const {
    DayRange range = tableDays;
    range.include({loadedOn, latest().until});
    return range;
  }
  QStringList allNotices() const { return notices + latest().notices; }
  /// Empty without a zone.
  QString zoneSummary() const;
  TableView storedTable() const;
  TableView otherTable() const;
};

}  // namespace zl
