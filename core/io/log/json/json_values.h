#pragma once

#include <map>

#include "core/io/column_definition.h"
#include "core/io/log/json/message.h"
#include "core/model/zone_clock.h"

namespace zl {

/// A column, and how a tool writes its values.
struct JsonColumn {
  ColumnDefinition definition;
  /// Debezium's unit for a time that is a number, in nanoseconds. 0 where its schema does not say.
  std::int64_t nanosPerUnit = 0;
  /// Whether Debezium's schema says that it is written in Base64. Nothing without one.
  std::optional<bool> isBase64;
};

using JsonColumns = std::map<std::string, JsonColumn, std::less<>>;

/// What Message::Facts::types declares, by name.
JsonColumns columnsIn(Tool tool, std::string_view types);
Names namesInJsonList(std::string_view list);

/// Appends the value as the server would print it. One whose type is not known keeps its own text. False, with nothing
/// appended, if it cannot be of the column's type.
bool appendJsonValue(ByteSink& out, Token value, const JsonColumn& column, Tool tool, ZoneClock& clock);

}  // namespace zl
