#pragma once

#include "core/io/column_names.h"
#include "core/io/sql_tokens.h"
#include "core/model/column_type.h"

namespace zl {

/// All that MySQL's definition of a column says about its values.
struct ColumnDefinition {
  enum class Kind : std::uint8_t {
    Unknown,
    Integer,
    Decimal,
    Float,
    Double,
    Bit,
    Year,
    Date,
    Time,
    DateTime,
    Timestamp,
    Text,
    Binary,
    Enum,
    Set,
    Json,
    Uuid,
    Address
  };
  /// `Implicit` is NULL, or the type's zero where NULL is not allowed.
  enum class Default : std::uint8_t { Unknown, Implicit, Literal, Now };

  std::string name;
  Kind kind = Kind::Unknown;
  /// An integer's bits, a decimal's digits, or the bytes of a BINARY.
  int size = 0;
  /// The declared length of any other string. A CHAR drops the spaces at its end.
  int length = 0;
  bool isChar = false;
  /// The digits after the point, where they are fixed.
  std::optional<int> scale;
  bool isUnsigned = false;
  /// The width that ZEROFILL pads to, or 0.
  int zeroFill = 0;
  /// Empty for the table's.
  std::string charset;
  Names labels;
  bool isNullable = true;
  bool isKey = false;
  Default defaultKind = Default::Unknown;
  std::string defaultText;
  std::string comment;
  /// The column that ALTER TABLE puts it after. Empty for FIRST.
  std::optional<std::string> after;

  bool operator==(const ColumnDefinition&) const = default;
};

using ColumnDefinitions = std::vector<ColumnDefinition>;

/// Reads what follows a column's name, to the end of the item.
ColumnDefinition readColumnDefinition(std::string name, SqlTokens& tokens);
/// Reads what follows DEFAULT.
void readDefault(SqlTokens& tokens, ColumnDefinition& column);
/// Reads CHARACTER SET or COLLATE, if that comes next.
bool readCharset(SqlTokens& tokens, std::string& charset);

}  // namespace zl
