#pragma once

#include "core/io/log/log_source.h"
#include "core/io/read/file_layout.h"

// A log as a server or a capture tool wrote it: MySQL's or MariaDB's binary log, or Canal's, Maxwell's or Debezium's
// JSON. Everything here throws UserError and Cancelled.
namespace zl {

/// One column over the whole log.
struct LogColumn {
  /// Its latest definition and name.
  ColumnDefinition definition;
  /// Every name that it has had, the latest first.
  Names names;
  /// It came into being while the log ran.
  bool isAdded = false;
  /// Some ALTER TABLE names it.
  bool isAltered = false;
  /// Its values are not all printed as one type.
  bool changesType = false;
};

/// What a statement does to one column of every row.
struct ColumnEffect {
  /// `Widen` converts a FLOAT to a DOUBLE, which shows digits that were hidden. `MayWiden` makes a DOUBLE of a type
  /// that nothing tells.
  enum class Kind : std::uint8_t { Fill, Clear, Copy, Convert, Widen, MayWiden };

  Kind kind;
  /// As the statement defines it.
  ColumnDefinition column;
  /// The column that a copy is of.
  std::string source;
  /// Whether the values' text is enough to tell what they become.
  bool isExact = true;
};

/// Something that happens to all the rows of a shard, with no row events.
struct TableEvent {
  enum class Kind : std::uint8_t { Empty, Rewrite, Unknowable };

  Kind kind;
  LogOrigin origin;
  std::uint32_t shard = 0;
  std::vector<ColumnEffect> effects;
  /// Why it cannot be followed, and what to do.
  QString problem;
};

/// One table's changes, or its shards'.
struct CapturedLog : LogContents {
  /// "shop.user", or the pattern that several match.
  QString table;
  std::size_t shardCount = 0;
  std::vector<LogColumn> columns;
  std::vector<TableEvent> events;
  /// The columns' latest names and types.
  FileLayout layout;
  Names key;

  std::optional<std::size_t> findColumn(std::string_view name) const;
};

/// Some columns of a copy of the log's table, under their latest names and with the log's types, and those that the
/// log has added since.
FileLayout withColumnsOf(const CapturedLog& log, const FileLayout& copy, const Names& names);

/// Whether this file, or the first of this folder, is such a log.
bool isCapturedLog(const QString& path);

/// `pattern` is what --source-table gives. `tables`, if not null, is filled even when reading then fails.
std::unique_ptr<CapturedLog> readCapturedLog(const QStringList& paths, const std::optional<QString>& pattern,
                                             const LogOptions& options, Progress& progress,
                                             std::map<TableName, TableTally>* tables = nullptr);

/// For DB.TABLE or TABLE, with * for any text, and commas between several.
TableFilter tablesMatching(const QString& pattern);

}  // namespace zl
