#pragma once

#include <QCryptographicHash>
#include <optional>
#include <string>
#include <vector>

#include "core/model/column_type.h"
#include "core/model/date_text.h"
#include "core/model/version.h"

namespace zl {

/// A digest, in hexadecimal, of some values with a separator between them.
struct HashRecipe {
  static constexpr std::size_t startColumn = static_cast<std::size_t>(-1);

  QCryptographicHash::Algorithm algorithm = QCryptographicHash::Md5;
  /// Data columns, or `startColumn`.
  std::vector<std::size_t> columns;
  std::string separator;
  DateStyle startStyle;
  /// As concat_ws does. Otherwise NULL counts as empty.
  bool skipsNull = false;
  bool upperCase = false;

  std::string of(const Version& row) const;
};

/// A column that a table keeps about its rows, and that its source does not have. It is no part of a row's image:
/// a stored row's values for these are its Record::extraFields.
struct Bookkeeping {
  enum class Kind : std::uint8_t {
    /// Y and N, or ACTIVE and EXPIRED.
    Current,
    StartDay,
    EndDay,
    StartCopy,
    VersionNumber,
    Hash,
    /// Which load wrote the row. Nothing can work it out.
    Stamp,
  };

  Kind kind;
  std::string name;
  ColumnType type;
  /// False for a column that only the partition folders would have.
  bool isStored = true;
  Value whenOpen;
  Value whenClosed;
  DateStyle dayStyle;
  std::optional<HashRecipe> recipe;
  /// No two rows may share a value.
  bool isUnique = false;

  /// Whether a row's own dates give it.
  bool followsFromRow() const { return kind <= Kind::StartCopy; }
  /// Whether a value can be made for a row that the table never had.
  bool canBeMade() const { return kind <= Kind::VersionNumber || recipe; }
};

/// The word for the other state, if `word` is a usual one for an open row (`isOpen`) or for a closed one.
std::optional<std::string> oppositeState(std::string_view word, bool isOpen);

}  // namespace zl
