#pragma once

#include <compare>

#include "core/io/create_table.h"

namespace zl {

/// Letter case does not count, since many servers fold it in some events and not in others.
struct TableName {
  std::string database;
  std::string table;

  QString text() const;
  std::weak_ordering operator<=>(const TableName& other) const;
  bool operator==(const TableName& other) const { return std::is_eq(*this <=> other); }
};

/// One clause of an ALTER TABLE.
struct ColumnChange {
  enum class Kind : std::uint8_t { Add, Drop, Redefine, Rename, SetDefault };

  Kind kind;
  /// The column as it was named before.
  std::string name;
  /// As much of it as the clause gives, and always its name.
  ColumnDefinition column;
  /// IF EXISTS or IF NOT EXISTS
  bool isConditional = false;

  bool renames() const { return foldedName(name) != foldedName(column.name); }
  bool operator==(const ColumnChange&) const = default;
};

/// What some SQL in a log does to one table.
struct Statement {
  enum class Kind : std::uint8_t {
    Create,
    CreateLike,
    Alter,
    Rename,
    Drop,
    DropDatabase,
    Truncate,
    /// An INSERT, UPDATE, DELETE or LOAD DATA whose rows are not logged.
    ChangesRows,
    /// It drops, empties or exchanges a partition or a tablespace.
    MovesRows,
    /// The server says that it failed to log something, to any table.
    Incident
  };

  Kind kind;
  TableName table;
  /// The new name, or the table that a new one is like.
  TableName other;
  /// Of an ALTER TABLE, only a new key or character set.
  DeclaredTable definition;
  std::vector<ColumnChange> changes;
  /// IF NOT EXISTS
  bool isConditional = false;
  /// CONVERT TO CHARACTER SET
  bool convertsText = false;
};

/// `database` is the one in use. Statements that change no table give nothing.
std::vector<Statement> parseStatement(const QString& sql, const std::string& database);

}  // namespace zl
