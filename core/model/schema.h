#pragma once

#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "core/model/column_type.h"
#include "core/model/image.h"
#include "core/model/key_code.h"

namespace zl {

using Columns = std::vector<std::size_t>;

/// The data columns that every image of a dataset has, and their roles.
struct Schema {
  std::vector<std::string> names;
  ColumnTypes types;
  /// The types in whose spelling all inputs are read, so that 1.5 in one is 1.50 in another. Empty for a lone input.
  ColumnTypes comparedAs;
  Columns key;
  /// Ascending and without the key. A change to one of these opens a version.
  Columns tracked;
  /// The source's last-modified time, where it has one.
  std::optional<std::size_t> modifyTime;

  std::size_t size() const { return names.size(); }
  bool isKey(std::size_t column) const;
  bool isTracked(std::size_t column) const;
  bool tracksEverything() const { return key.size() + tracked.size() == names.size(); }

  bool sameKey(Image a, Image b) const;
  /// For two images of one key.
  bool sameTracked(Image a, Image b) const { return a == b || (!tracksEverything() && sameIn(tracked, a, b)); }
  bool lacksKey(Image image) const;
  /// The same as a reader gives it.
  KeyCode keyCodeOf(Image image) const;

  /// "id", or "country, city"
  QString keyName() const;
  QString keyText(Image image) const;

  /// Whether two images agree in the given ascending columns.
  static bool sameIn(const Columns& columns, Image a, Image b);
};

/// A value for people to read: NULL is spelled out.
QString displayText(Field field);

}  // namespace zl
