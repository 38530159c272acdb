#pragma once

#include "core/io/log/statement.h"

namespace zl {

/// A MySQL table's columns at one point of its log.
struct TableDefinition {
  ColumnDefinitions columns;
  Names key;
  std::string charset;

  static TableDefinition of(const DeclaredTable& table) { return {table.definitions, table.key, table.charset}; }

  const ColumnDefinition* find(std::string_view name) const;
  /// Returns the name of a column that keeps the statement from fitting, if there is one.
  std::optional<std::string> apply(const Statement& alter);
};

/// The definition before all these ALTER TABLE statements, from one that was saved before, between or after them.
/// It is the given one if they do not fit it, and nothing if one of them has moved a column from who knows where.
std::optional<TableDefinition> definitionBefore(const std::vector<const Statement*>& alters,
                                                const TableDefinition& saved);

}  // namespace zl
