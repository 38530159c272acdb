#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/byte_sink.h"
#include "core/model/column_type.h"
#include "core/model/day.h"

// The one spelling that each declared type has as text.
namespace zl {

/// "decimal(10,2)", "BIGINT UNSIGNED" and their like. Any other name is text.
ColumnType typeNamed(std::string_view declaration);
/// As Hive and Spark name it.
std::string hiveName(ColumnType type);

/// A decimal without its point, in two's complement.
struct Unscaled {
  std::int64_t high = 0;
  std::uint64_t low = 0;
};

// Nothing unless the text is exactly a value of the type.
std::optional<bool> parseBoolean(std::string_view text);
/// An unsigned 64-bit value comes back as its bits.
std::optional<std::int64_t> parseInteger(std::string_view text, ColumnType type);
std::optional<double> parseReal(std::string_view text);
std::optional<std::string> parseBinary(std::string_view text);
std::optional<Unscaled> parseDecimal(std::string_view text, ColumnType type);

void appendInteger(ByteSink& out, std::int64_t value, ColumnType type);
/// The shortest text that reads back as the same Float or Double.
void appendReal(ByteSink& out, double value, ColumnType type);
void appendDecimal(ByteSink& out, Unscaled value, int scale);
/// In Base64, as Hive's text files have it.
void appendBinary(ByteSink& out, std::string_view bytes);
void appendDate(ByteSink& out, Day day);
/// `nanos` are those below the moment's last microsecond. The fraction has as many digits as it needs, or more.
void appendTimestamp(ByteSink& out, Moment moment, int nanos, int leastDigits = 0);

/// Appends `text` in the type's own spelling. False, with nothing appended, if it is no such value or has but one.
bool appendRespelled(ByteSink& out, std::string_view text, ColumnType type);

}  // namespace zl
