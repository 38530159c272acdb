#pragma once

#include <QString>
#include <optional>

#include "core/io/column_definition.h"
#include "core/io/text_options.h"

namespace zl {

/// What is known of a table from elsewhere than its own files.
struct DeclaredTable {
  std::string name;
  /// The partition columns come last.
  Names columns;
  ColumnTypes types;
  std::size_t partitionColumns = 0;
  /// How Hive stores it as text.
  TextOptions text;

  /// What a MySQL log needs besides. There is a definition for each column.
  std::string database;
  ColumnDefinitions definitions;
  Names key;
  std::string charset;
  /// A foreign key changes its rows, which no binary log shows.
  bool cascades = false;
};

/// The CREATE TABLE statements of Hive, Spark or MySQL in a script.
std::vector<DeclaredTable> parseCreateTables(const QString& script);
/// The same in a file. Throws UserError if it has none.
std::vector<DeclaredTable> readCreateTables(const QString& path, const std::string& encoding);

/// Reads what follows the name in a CREATE TABLE.
void readTableBody(SqlTokens& tokens, DeclaredTable& table);
/// Reads an index or a constraint, if that comes next in a list of columns.
bool readConstraint(SqlTokens& tokens, DeclaredTable& table);

}  // namespace zl
