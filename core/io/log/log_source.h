#pragma once

#include <QTimeZone>
#include <deque>
#include <functional>
#include <map>
#include <memory_resource>

#include "core/base/progress.h"
#include "core/io/log/statement.h"
#include "core/model/input_file.h"
#include "core/model/log_origin.h"

// What the readers of binary logs and of JSON logs both give.
namespace zl {

class TableHistory;

/// Stands in an image for a value that the log leaves out. It is no UTF-8, so no value has it.
inline constexpr char absentMark = '\xFF';
inline constexpr Field absentField{&absentMark, 1};
inline bool isPartial(Image image) { return image.find(absentMark) != Image::npos; }

/// The columns that some of a table's rows are logged with.
struct RowShape {
  TableName table;
  ColumnDefinitions columns;
  Names key;

  bool operator==(const RowShape&) const = default;
};

struct LoggedRow {
  /// An insert has no `before`, and a delete no `after`.
  Image before, after;
  LogOrigin origin;
  const RowShape* shape;
  /// The server's own file and position, where a JSON log gives them, and the row's number there or in its transaction.
  std::uint64_t sequence;
  std::uint32_t number;
  /// How many statements came first. Once the table is followed, how many of its events did.
  std::uint32_t turn;
  std::uint32_t shard;
  RecordType type;
  /// Whether a row that equals it in all the above can only be a repeat.
  bool isIdentified;

  bool hasBefore() const { return before.data() != nullptr; }
};

struct LoggedStatement : Statement {
  LogOrigin origin;
  /// Its session's, where the log says.
  QTimeZone zone;
};

struct TableTally {
  std::size_t changes = 0;
  /// In UTC.
  Interval span{Day::open(), Day::unreadable(0)};

  DayRange days(const QTimeZone& zone) const;
  void add(std::size_t count, Interval when) {
    changes += count;
    span = {std::min(span.start, when.start), std::max(span.end, when.end)};
  }
};

/// Keeps text for as long as it lives. One thread uses it at a time.
class TextStore {
 public:
  std::string_view keep(std::string_view text) {
    if (text.empty()) return "";
    return {static_cast<char*>(std::memcpy(memory_.allocate(text.size(), 1), text.data(), text.size())), text.size()};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

struct LogOptions {
  /// Tables whose definition the user gave.
  std::vector<DeclaredTable> declared;
  QTimeZone zone;
  std::string encoding;
  /// Otherwise a binary log's tallies count events, which is quicker.
  bool countsRows = false;

  /// Null if there is none for this table. `isOurs` lets a lone definition of another name serve.
  const DeclaredTable* declarationOf(const TableName& name, bool isOurs) const;
};

/// The files of one log, in order.
struct LogFiles {
  QStringList paths;
  bool isBinary = false;

  Place placeOf(const LogOrigin& origin) const { return {paths.value(origin.part), origin.position, isBinary}; }
  [[noreturn]] void refuse(const LogOrigin& origin, const QString& why) const;
};

/// What a log holds. Its rows borrow the rest.
struct LogContents {
  /// "a MySQL binary log"
  QString format;
  LogFiles files;
  /// Whether a column that is always NULL may never be named.
  bool hidesNulls = false;
  /// Whether its rows tell a FLOAT from a DOUBLE themselves, and not by a schema that may be of another time.
  bool tellsFloats = true;
  /// MariaDB cuts off the digits of a second that a column has no room for, and MySQL rounds.
  bool truncatesTimes = false;
  std::vector<LoggedStatement> statements;
  /// Those that have row changes.
  std::map<TableName, TableTally> tables;
  Buffer<LoggedRow> rows;
  QStringList notices;
  std::deque<RowShape> shapes;
  std::deque<TextStore> text;
};

/// May be asked on any thread.
using TableFilter = std::function<bool(const TableName&)>;

/// One pass over a log. Everything here throws UserError and Cancelled.
class LogSource {
 public:
  virtual ~LogSource() = default;
  /// Finds every statement and table, and keeps what is logged for the wanted tables alone.
  virtual void scan(const TableFilter& isWanted, LogContents& log, Progress& progress) = 0;
  /// Makes rows of that, where it takes the tables' definitions to do so.
  virtual void decode(const TableHistory& /*history*/, LogContents& /*log*/, Progress& /*progress*/) {}
};

}  // namespace zl
