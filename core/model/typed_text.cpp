#include "core/model/typed_text.h"

#include <absl/numeric/int128.h>
#include <fmt/format.h>

#include <QRegularExpression>
#include <charconv>
#include <cmath>

#include "core/base/words.h"
#include "core/model/date_text.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
  Number value{};
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && rest == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// A FLOAT has six digits. An exponent is written only where there would be over fifteen zeros.
void appendAsMysql(ByteSink& out, double value, bool isFloat) {
  constexpr int longest = 15;
  std::array<char, 32> text{};
  char* const last = text.data() + text.size();
  const char* end = (isFloat ? std::to_chars(text.data(), last, std::abs(value), std::chars_format::scientific, 5)
                             : std::to_chars(text.data(), last, std::abs(value), std::chars_format::scientific))
                        .ptr;
  const std::string_view scientific(text.data(), end);
  const std::size_t mark = scientific.find('e');
  const int point = 1 + parseWhole<int>(scientific.substr(mark + (scientific[mark + 1] == '+' ? 2 : 1))).value_or(0);
  std::string digits(scientific.substr(0, mark));
  std::erase(digits, '.');
  digits.erase(std::max<std::size_t>(1, digits.find_last_not_of('0') + 1));
  if (std::signbit(value)) out.append('-');
  if (point <= -longest || (point > longest && point >= std::ssize(digits))) {
    out.append(fmt::format("{}{}{}e{}", digits.front(), digits.size() > 1 ? "." : "", digits.substr(1), point - 1));
  } else if (point <= 0) {
    out.append(fmt::format("0.{:0>{}}", digits, digits.size() - point));
  } else if (point < std::ssize(digits)) {
    out.append(fmt::format("{}.{}", digits.substr(0, point), digits.substr(point)));
  } else {
    out.append(fmt::format("{:0<{}}", digits, point));
  }
}

}  // namespace

ColumnType typeNamed(std::string_view declaration) {
  static const QRegularExpression form(QStringLiteral(R"(^\s*(\w+)\s*(?:\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?\))?(.*)$)"));
  const QRegularExpressionMatch parts = form.match(toText(declaration).toLower());
  const auto isAmong = [name = parts.captured(1)](QStringView names) { return names.split(u' ').contains(name); };
  const auto number = [&](int part, int otherwise) {
    return parts.hasCaptured(part) ? parts.captured(part).toInt() : otherwise;
  };
  const auto integer = [&](int bits) {
    return ColumnType{Kind::Integer, bits, 0, parts.captured(4).contains(u"unsigned")};
  };
  if (isAmong(u"boolean bool")) return {Kind::Boolean};
  if (isAmong(u"tinyint byte")) return integer(8);
  if (isAmong(u"smallint short")) return integer(16);
  if (isAmong(u"int integer mediumint")) return integer(32);
  if (isAmong(u"bigint long")) return integer(64);
  if (isAmong(u"float")) return {Kind::Float};
  if (isAmong(u"double real")) return {Kind::Double};
  if (isAmong(u"decimal numeric dec decimal_text") && number(2, 10) <= 38 && number(3, 0) <= number(2, 10))
    return {Kind::Decimal, number(2, 10), number(3, 0)};
  if (isAmong(u"date")) return {Kind::Date};
  if (isAmong(u"datetime timestamp_ntz")) return {Kind::Timestamp, 0, 6};
  if (isAmong(u"timestamp timestamp_ltz")) return {Kind::Timestamp, 0, 6, false, true};
  return {isAmong(u"binary blob varbinary") ? Kind::Binary : Kind::Text};
}

std::string hiveName(ColumnType type) {
  switch (type.kind) {
    case Kind::Text: return "STRING";
    case Kind::Boolean: return "BOOLEAN";
    case Kind::Float: return "FLOAT";
    case Kind::Double: return "DOUBLE";
    case Kind::Decimal: return fmt::format("DECIMAL({},{})", type.precision, type.scale);
    case Kind::Date: return "DATE";
    case Kind::Timestamp: return "TIMESTAMP";
    case Kind::Binary: return "BINARY";
    case Kind::Integer: break;
  }
  switch (type.precision * (type.isUnsigned ? 2 : 1)) {
    case 8: return "TINYINT";
    case 16: return "SMALLINT";
    case 32: return "INT";
    case 64: return "BIGINT";
    default: return "DECIMAL(20,0)";
  }
}

std::optional<bool> parseBoolean(std::string_view text) {
  for (const std::string_view word : {"true", "1", "TRUE", "True", "t"}) {
    if (text == word) return true;
  }
  for (const std::string_view word : {"false", "0", "FALSE", "False", "f"}) {
    if (text == word) return false;
  }
  return std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text, ColumnType type) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  const int spare = 64 - type.precision;
  if (type.isUnsigned) {
    const auto value = parseWhole<std::uint64_t>(text);
    return value && *value << spare >> spare == *value ? std::optional(static_cast<std::int64_t>(*value))
                                                       : std::nullopt;
  }
  const auto value = parseWhole<std::int64_t>(text);
  return value && *value << spare >> spare == *value ? value : std::nullopt;
}

std::optional<double> parseReal(std::string_view text) { return parseWhole<double>(text); }

std::optional<std::string> parseBinary(std::string_view text) {
  const auto bytes = QByteArray::fromBase64Encoding(QByteArray(text.data(), static_cast<qsizetype>(text.size())),
                                                    QByteArray::AbortOnBase64DecodingErrors);
  return bytes ? std::optional(bytes.decoded.toStdString()) : std::nullopt;
}

std::optional<Unscaled> parseDecimal(std::string_view text, ColumnType type) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  int shift = type.scale;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const auto exponent = parseWhole<std::int16_t>(text.substr(mark + (text.substr(mark + 1, 1) == "+" ? 2 : 1)));
    if (!exponent) return std::nullopt;
    shift += *exponent;
    text = text.substr(0, mark);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  if (text.empty() || text == ".") return std::nullopt;

  // `place` counts down to the type's last digit. Beyond it there may be only zeros.
  std::ptrdiff_t place = static_cast<std::ptrdiff_t>(point) + shift;
  absl::int128 value = 0;
  for (std::size_t at = 0; at < text.size() || place > 0; ++at) {
    if (at == point && at < text.size()) continue;
    const int digit = at < text.size() ? text[at] - '0' : 0;
    if (digit < 0 || digit > 9 || (digit > 0 && (place <= 0 || place > type.precision))) return std::nullopt;
    if (place-- > 0) value = value * 10 + digit;
  }
  if (negative) value = -value;
  return Unscaled{absl::Int128High64(value), absl::Int128Low64(value)};
}

void appendInteger(ByteSink& out, std::int64_t value, ColumnType type) {
  const fmt::format_int digits =
      type.isUnsigned ? fmt::format_int(static_cast<std::uint64_t>(value)) : fmt::format_int(value);
  out.append({digits.data(), digits.size()});
}

void appendReal(ByteSink& out, double value, ColumnType type) {
  if (std::isnan(value)) return out.append("NaN");
  if (std::isinf(value)) return out.append(value < 0 ? "-Infinity" : "Infinity");
  if (type.isMysql) return appendAsMysql(out, value, type.kind == Kind::Float);
  const std::string text =
      type.kind == Kind::Float ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  out.append(text);
  if (text.find_first_of(".e") == std::string::npos) out.append(".0");
}

void appendDecimal(ByteSink& out, Unscaled value, int scale) {
  auto rest = static_cast<absl::uint128>(absl::MakeInt128(value.high, value.low));
  if (value.high < 0) {
    out.append('-');
    rest = -rest;
  }
  std::array<char, 48> digits{};
  std::size_t first = digits.size();
  for (int place = 0; rest != 0 || place <= scale; ++place) {
    if (place == scale && scale > 0) digits[--first] = '.';
    const absl::uint128 tens = absl::Uint128High64(rest) == 0 ? absl::Uint128Low64(rest) / 10 : rest / 10;
    digits[--first] = static_cast<char>('0' + absl::Uint128Low64(rest - tens * 10));
    rest = tens;
  }
  out.append({digits.data() + first, digits.size() - first});
}

void appendBinary(ByteSink& out, std::string_view bytes) {
  out.append(QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())).toBase64().toStdString());
}

void appendDate(ByteSink& out, Day day) {
  const CivilDate date = day.civil();
  if (date.year < 0 || date.year > 9999)
    return out.append(fmt::format("{:+05}-{:02}-{:02}", date.year, date.month, date.day));
  char* text = out.extend(10);
  putDigits(text, 4, date.year);
  putDigits(text + 5, 2, date.month);
  putDigits(text + 8, 2, date.day);
  text[4] = text[7] = '-';
}

void appendTimestamp(ByteSink& out, Moment moment, int nanos, int leastDigits) {
  appendDate(out, moment.day());
  out.append(' ');
  appendClock(out, moment.sinceMidnight(), nanos,
              std::max(leastDigits, fractionDigitsOf(moment.sinceMidnight(), nanos)));
}

bool appendRespelled(ByteSink& out, std::string_view text, ColumnType type) {
  const auto put = [](const auto& value, const auto& append) {
    if (value) append(*value);
    return value.has_value();
  };
  switch (type.kind) {
    case Kind::Boolean: return put(parseBoolean(text), [&](bool value) { out.append(value ? "true" : "false"); });
    case Kind::Integer: return put(parseInteger(text, type), [&](auto value) { appendInteger(out, value, type); });
    case Kind::Float:
    case Kind::Double: return put(parseReal(text), [&](double value) { appendReal(out, value, type); });
    case Kind::Decimal:
      return put(parseDecimal(text, type), [&](Unscaled value) { appendDecimal(out, value, type.scale); });
    case Kind::Date:
    case Kind::Timestamp: {
      std::optional<ParsedTime> time = parseTime(text);
      if (time && (time->offset || (type.kind == Kind::Date && time->sinceMidnight != 0))) time.reset();
      return put(time, [&](const ParsedTime& value) {
        if (type.kind == Kind::Date) return appendDate(out, value.day);
        appendTimestamp(out, value.wallClock(), value.nanos, type.isMysql ? type.scale : 0);
      });
    }
    default: return false;
  }
}

}  // namespace zl
