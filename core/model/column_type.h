#pragma once

#include <cstdint>
#include <vector>

namespace zl {

/// What a file or a CREATE TABLE declares. Values are held as text whatever their type.
struct ColumnType {
  enum class Kind : std::uint8_t { Text, Boolean, Integer, Float, Double, Decimal, Date, Timestamp, Binary };

  Kind kind = Kind::Text;
  /// An integer's bits, or a decimal's digits.
  int precision = 0;
  /// The digits after the point of a decimal or a timestamp.
  int scale = 0;
  bool isUnsigned = false;
  /// A timestamp that is stored in UTC. Its text is the time on the clock of --time-zone.
  bool isInstant = false;

  /// A float or a timestamp that is spelled as MySQL prints it.
  bool isMysql = false;

  bool isText() const { return kind == Kind::Text; }
  bool operator==(const ColumnType&) const = default;
};

using ColumnTypes = std::vector<ColumnType>;

}  // namespace zl
