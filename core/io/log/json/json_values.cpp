#include "core/io/log/json/json_values.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>
#include <numeric>

#include "core/base/words.h"
#include "core/io/log/server_text.h"
#include "core/model/date_text.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using Kind = ColumnDefinition::Kind;
constexpr ColumnType wholeNumber{ColumnType::Kind::Integer, 64};

QJsonDocument parsed(std::string_view text) {
  return QJsonDocument::fromJson(QByteArray(text.data(), std::ssize(text)));
}

JsonColumn debeziumColumn(const QJsonObject& field) {
  const QString type = field["type"].toString();
  const QString meaning = field["name"].toString().section(u'.', -1);
  const QJsonObject parameters = field["parameters"].toObject();
  JsonColumn column{{field["field"].toString().toStdString()}, 0, type == u"bytes"};
  ColumnDefinition& defined = column.definition;
  if (meaning == u"Decimal") {
    defined.kind = Kind::Decimal;
    defined.size = parameters["connect.decimal.precision"].toString("38").toInt();
    defined.scale = std::clamp(parameters["scale"].toString().toInt(), 0, 38);
  } else if (meaning == u"ZonedTimestamp") {
    defined.kind = Kind::Timestamp;
  } else if (meaning.endsWith(u"Timestamp") || meaning.endsWith(u"Time")) {
    defined.kind = meaning.endsWith(u"Time") ? Kind::Time : Kind::DateTime;
    column.nanosPerUnit = meaning.startsWith(u"Nano") ? 1 : (meaning.startsWith(u"Micro") ? 1000 : 1'000'000);
  } else if (meaning == u"Date" || meaning == u"Json") {
    defined.kind = meaning == u"Date" ? Kind::Date : Kind::Json;
  } else if (meaning == u"Bits" || type == u"boolean") {
    defined.kind = Kind::Bit;
  } else if (type == u"bytes" || meaning == u"Geometry" || meaning == u"Point") {
    defined.kind = Kind::Binary;
  } else if (type.startsWith(u"int")) {
    defined.kind = Kind::Integer;
    defined.size = 64;
  } else {
    defined.kind = type == u"double" || type.startsWith(u"float") ? Kind::Double : Kind::Text;
  }
  return column;
}

/// Big-endian two's complement, of any length.
std::string digitsOf(std::string bytes) {
  const bool isNegative = !bytes.empty() && (bytes.front() & 0x80) != 0;
  std::string digits = "0";
  const auto multiplyAdd = [&](int factor, int carry) {
    for (std::size_t at = 0; at < digits.size() || carry > 0; ++at, carry /= 10) {
      if (at == digits.size()) digits += '0';
      carry += (digits[at] - '0') * factor;
      digits[at] = static_cast<char>('0' + carry % 10);
    }
  };
  for (const char byte : bytes) multiplyAdd(256, static_cast<std::uint8_t>(isNegative ? ~byte : byte));
  if (isNegative) multiplyAdd(1, 1);
  if (isNegative) digits += '-';
  return {digits.rbegin(), digits.rend()};
}

bool appendPlainDecimal(ByteSink& out, std::string_view text, const ColumnDefinition& column) {
  const auto scale = static_cast<std::size_t>(column.scale.value_or(0));
  const bool isAsPrinted = column.zeroFill == 0 && scale > 0 && text.size() > scale + 1 &&
                           text[text.size() - scale - 1] == '.' &&
                           std::ranges::all_of(text, [](char byte) { return byte >= '-' && byte <= '9'; });
  if (isAsPrinted) out.appendShort(text);
  return isAsPrinted || appendAs(out, text, column);
}

bool appendEncodedDecimal(ByteSink& out, std::string_view text, const JsonColumn& column) {
  constexpr std::size_t longest = 40;
  const int scale = column.definition.scale.value_or(0);
  // With no schema to say so, four digits could be Base64 too, but decimal.handling.mode=string is likelier then.
  const auto isInNumber = [](char byte) { return byte >= '-' && byte <= '9' && byte != '/'; };
  const bool isBase64 = column.isBase64 ? *column.isBase64
                                        : !std::ranges::all_of(text, isInNumber) ||
                                              (scale > 0 && text.find('.') == std::string_view::npos);
  if (!isBase64) return appendPlainDecimal(out, text, column.definition);
  const std::optional<std::string> bytes = text.size() <= longest ? parseBinary(text) : std::nullopt;
  if (!bytes || bytes->empty()) return false;
  if (bytes->size() > 8) return appendAs(out, fmt::format("{}e-{}", digitsOf(*bytes), scale), column.definition);
  const std::size_t begin = out.size();
  const auto value =
      std::accumulate(bytes->begin(), bytes->end(), std::uint64_t{(bytes->front() & 0x80) != 0 ? ~0ULL : 0},
                      [](std::uint64_t high, char byte) { return high << 8 | static_cast<std::uint8_t>(byte); });
  appendDecimal(out, {static_cast<std::int64_t>(value) >> 63, value}, scale);
  fillWithZeros(out, begin, column.definition);
  return true;
}

/// With no scale known, a fraction gets three digits or six, and a whole second none.
int scaleFor(const JsonColumn& column, std::int64_t micros) {
  return column.definition.scale.value_or(micros % Moment::perSecond == 0 ? 0 : (micros % 1000 == 0 ? 3 : 6));
}

bool appendCountedTime(ByteSink& out, std::int64_t count, const JsonColumn& column) {
  constexpr std::int64_t mostDays = 3'000'000;
  const ColumnDefinition& defined = column.definition;
  if (defined.kind == Kind::Date) {
    if (count > -mostDays && count < mostDays) appendDate(out, Day(static_cast<std::int32_t>(count)));
    return count > -mostDays && count < mostDays;
  }
  const std::int64_t usual = defined.kind == Kind::Time || defined.scale > 3 ? 1000 : 1'000'000;
  const std::int64_t unit = column.nanosPerUnit == 0 ? usual : column.nanosPerUnit;
  const std::int64_t most = mostDays * Moment::perDay / std::max<std::int64_t>(1, unit / 1000);
  if (unit > 1 && (count <= -most || count >= most)) return false;
  const std::int64_t micros = unit == 1 ? count / 1000 : count * (unit / 1000);
  defined.kind == Kind::Time ? appendDuration(out, micros, scaleFor(column, micros))
                             : appendDateTime(out, {Day(0), micros}, scaleFor(column, micros));
  return true;
}

bool appendTime(ByteSink& out, Token value, const JsonColumn& column, Tool tool, ZoneClock& clock) {
  const ColumnDefinition& defined = column.definition;
  if (value.kind == Token::Kind::Number) {
    const std::optional<std::int64_t> count = parseInteger(value.text, wholeNumber);
    return count && appendCountedTime(out, *count, column);
  }
  // Canal's TIMESTAMP is on its own clock already.
  const bool isUtc = defined.kind == Kind::Timestamp && tool != Tool::Canal;
  if (const std::optional<ParsedTime> time =
          isUtc || value.text.ends_with('Z') ? parseTime(value.text) : std::nullopt) {
    const Moment moment = isUtc ? clock.timeAt(time->utcMicros()) : time->wallClock();
    defined.kind == Kind::Date ? appendDate(out, moment.day())
                               : appendDateTime(out, moment, scaleFor(column, moment.micros()));
    return true;
  }
  const int scale = defined.scale.value_or(0);
  const std::size_t printedSize = defined.kind == Kind::Date ? 10 : (scale == 0 ? 19 : 20 + scale);
  if (value.text.size() != printedSize && (defined.scale || defined.kind == Kind::Date))
    return appendAs(out, value.text, defined);
  appendField(out, value.text);
  return true;
}

bool appendBinaryValue(ByteSink& out, Token value, const JsonColumn& column, Tool tool) {
  std::optional<std::string> bytes;
  if (value.kind == Token::Kind::Object) {
    const QJsonObject shape = parsed(value.text).object();
    const auto srid = qToLittleEndian<std::int32_t>(shape["srid"].toInt());
    bytes = std::string(reinterpret_cast<const char*>(&srid), 4) +
            parseBinary(shape["wkb"].toString().toStdString()).value_or("");
  } else if (tool == Tool::Canal) {
    bytes = toText(value.text).toLatin1().toStdString();
  } else if (column.isBase64 != false) {
    bytes = parseBinary(value.text);
  }
  // Maxwell writes a geometry as words.
  if (!bytes) bytes = value.text;
  bytes->resize(std::max<std::size_t>(bytes->size(), column.definition.size));
  appendBytes(out, *bytes);
  return true;
}

bool appendBits(ByteSink& out, Token value, Tool tool) {
  if (value.kind != Token::Kind::String || tool != Tool::Debezium) {
    appendField(out, value.text);
    return true;
  }
  std::optional<std::string> bytes = parseBinary(value.text);
  if (!bytes || bytes->size() > 8) return false;
  bytes->resize(8);
  appendInteger(out, qFromLittleEndian<std::int64_t>(bytes->data()), {.isUnsigned = true});
  return true;
}

bool appendWhole(ByteSink& out, Token value, const JsonColumn& column, Tool tool) {
  const ColumnDefinition& defined = column.definition;
  const std::size_t begin = out.size();
  if (value.kind == Token::Kind::String && tool == Tool::Debezium) return appendEncodedDecimal(out, value.text, column);
  // Debezium lets the largest unsigned numbers wrap around.
  const auto wrapped =
      defined.isUnsigned && value.text.starts_with('-') ? parseInteger(value.text, wholeNumber) : std::nullopt;
  wrapped ? appendInteger(out, *wrapped, {.isUnsigned = true}) : appendField(out, value.text);
  fillWithZeros(out, begin, defined);
  return true;
}

}  // namespace

JsonColumns columnsIn(Tool tool, std::string_view types) {
  JsonColumns columns;
  const QJsonObject object = parsed(types).object();
  for (auto entry = object.begin(); tool == Tool::Canal && entry != object.end(); ++entry) {
    SqlTokens tokens(entry->toString());
    columns[entry.key().toStdString()] = {readColumnDefinition(entry.key().toStdString(), tokens)};
  }
  for (const auto& part : object["fields"].toArray()) {
    if (part.toObject()["field"] != "after") continue;
    for (const auto& field : part.toObject()["fields"].toArray()) {
      JsonColumn column = debeziumColumn(field.toObject());
      columns[column.definition.name] = column;
    }
  }
  return columns;
}

Names namesInJsonList(std::string_view list) {
  Names names;
  for (const auto& name : parsed(list).array()) names.push_back(name.toString().toStdString());
  return names;
}

bool appendJsonValue(ByteSink& out, Token value, const JsonColumn& column, Tool tool, ZoneClock& clock) {
  const ColumnDefinition& defined = column.definition;
  if (value.kind == Token::Kind::Null) {
    out.append(nullField);
    return true;
  }
  if (value.kind == Token::Kind::Boolean && defined.kind != Kind::Unknown && defined.kind != Kind::Json)
    value = {Token::Kind::Number, value.text == "true" ? "1" : "0"};
  switch (defined.kind) {
    case Kind::Integer: return appendWhole(out, value, column, tool);
    case Kind::Decimal:
      if (value.kind == Token::Kind::String && tool == Tool::Debezium)
        return appendEncodedDecimal(out, value.text, column);
      return appendPlainDecimal(out, value.text, defined);
    case Kind::Float:
    case Kind::Double:
      // Debezium widens a FLOAT. Any other number keeps its spelling until it is compared with another file's.
      if (!defined.scale && defined.zeroFill == 0 && (tool != Tool::Debezium || defined.kind != Kind::Float)) break;
      return appendAs(out, value.text, defined);
    case Kind::Date:
    case Kind::Time:
    case Kind::DateTime:
    case Kind::Timestamp: return appendTime(out, value, column, tool, clock);
    case Kind::Binary: return appendBinaryValue(out, value, column, tool);
    case Kind::Bit: return appendBits(out, value, tool);
    case Kind::Enum:
    case Kind::Set:
      if (value.kind == Token::Kind::Array) {
        appendField(out, fmt::format("{}", fmt::join(namesInJsonList(value.text), ",")));
        return true;
      }
      if (const auto number =
              tool == Tool::Canal && !defined.labels.empty() ? parseInteger(value.text, wholeNumber) : std::nullopt)
        return appendLabels(out, static_cast<std::uint64_t>(*number), defined);
      break;
    case Kind::Year:
    case Kind::Json: return appendAs(out, value.text, defined);
    default: break;
  }
  appendField(out, value.text);
  return true;
}

}  // namespace zl
