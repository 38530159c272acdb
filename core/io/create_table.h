#pragma once

#include <QString>
#include <optional>

#include "core/io/column_names.h"
#include "core/io/text_options.h"
#include "core/model/column_type.h"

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
};

/// The CREATE TABLE statements of Hive, Spark or MySQL in a file. Throws UserError if it has none.
std::vector<DeclaredTable> readCreateTables(const QString& path, const std::string& encoding);

}  // namespace zl
