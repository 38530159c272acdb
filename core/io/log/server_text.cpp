#include "core/io/log/server_text.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <array>
#include <charconv>

#include "core/base/words.h"
#include "core/model/date_text.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using Kind = ColumnDefinition::Kind;

bool isDigits(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

/// With any number of digits, rounded half away from zero.
bool appendRescaled(ByteSink& out, std::string_view text, int scale) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  std::ptrdiff_t shift = scale;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    bool isNumber = false;
    shift += std::clamp(toText(text.substr(mark + 1)).toInt(&isNumber), -400, 400);
    if (!isNumber) return false;
    text = text.substr(0, mark);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  std::string digits = "0";
  digits.append(text.substr(0, point)).append(fraction);
  if (digits.size() == 1 || !isDigits(digits)) return false;

  const auto kept =
      static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, std::ssize(digits) + shift - std::ssize(fraction)));
  bool carries = kept < digits.size() && digits[kept] >= '5';
  digits.resize(kept, '0');
  for (auto digit = digits.rbegin(); carries && digit != digits.rend(); ++digit) {
    carries = *digit == '9';
    *digit = carries ? '0' : static_cast<char>(*digit + 1);
  }
  digits.erase(0, digits.find_first_not_of('0'));
  if (isNegative && !digits.empty()) out.append('-');
  const auto places = static_cast<std::size_t>(scale);
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - places, 1, '.');
  out.append(digits);
  return true;
}

std::int64_t roundedMicros(std::int64_t micros, int scale) {
  std::int64_t unit = 1;
  for (int place = scale; place < 6; ++place) unit *= 10;
  const std::int64_t raised = micros + unit / 2;
  return raised - (raised % unit + unit) % unit;
}

bool appendDateAs(ByteSink& out, std::string_view text, const ColumnDefinition& column) {
  const int scale = column.scale.value_or(0);
  if (const std::optional<ParsedTime> time = parseTime(text); time && !time->offset) {
    const Moment moment(Day(0), roundedMicros(time->wallClock().micros(), scale));
    column.kind == Kind::Date ? appendDate(out, time->day) : appendDateTime(out, moment, scale);
    return true;
  }
  // The server also stores dates that no calendar has, such as 0000-00-00.
  if (text.size() < 10 || text[4] != '-' || text.find_first_not_of("0123456789-:. ") != std::string_view::npos)
    return false;
  constexpr std::string_view zero = "0000-00-00 00:00:00.000000";
  std::string whole(zero);
  std::ranges::copy(text.substr(0, zero.size()), whole.begin());
  out.append(std::string_view(whole).substr(0, column.kind == Kind::Date ? 10 : (scale == 0 ? 19 : 20 + scale)));
  return true;
}

bool appendTimeAs(ByteSink& out, std::string_view text, int scale) {
  const QStringList parts = toText(text.substr(text.rfind(' ') + 1)).split(u':');
  bool hasHours = false;
  bool hasSeconds = false;
  const int hours = std::abs(parts.front().toShort(&hasHours));
  const double seconds = parts.value(2, "0").toDouble(&hasSeconds);
  const bool isInMinute = seconds >= 0 && seconds < 60;
  if (parts.size() < 2 || !hasHours || !hasSeconds || !isInMinute) return false;
  const std::int64_t micros = roundedMicros(
      (hours * 60LL + parts[1].toUShort()) * 60 * Moment::perSecond + std::llround(seconds * Moment::perSecond), scale);
  appendDuration(out, text.starts_with('-') ? -micros : micros, scale);
  return true;
}

/// Labels match in any letter case, and a SET has them in the column's order.
void appendMatchingLabels(ByteSink& out, std::string_view text, const ColumnDefinition& column) {
  if (column.labels.empty() || std::ranges::count(column.labels, text) > 0) return appendField(out, text);
  const QStringList given = column.kind == Kind::Set ? toText(text).split(u',') : QStringList(toText(text));
  QStringList kept;
  for (const std::string& label : column.labels) {
    if (given.contains(toText(label), Qt::CaseInsensitive)) kept << toText(label);
  }
  appendField(out, kept.join(u',').toStdString());
}

/// The server prints a space after each comma and colon.
void appendSpacedJson(ByteSink& out, std::string_view json) {
  std::string spaced;
  bool inString = false;
  for (bool isEscaped = false; const char byte : json) {
    if (inString || (byte != ' ' && byte != '\n' && byte != '\t' && byte != '\r')) spaced += byte;
    if (!inString && (byte == ',' || byte == ':')) spaced += ' ';
    inString ^= byte == '"' && !isEscaped;
    isEscaped = byte == '\\' && !isEscaped;
  }
  appendField(out, spaced);
}

}  // namespace

void fillWithZeros(ByteSink& out, std::size_t begin, const ColumnDefinition& column) {
  if (std::cmp_greater_equal(out.size() - begin, column.zeroFill)) return;
  const std::string digits(out.view().substr(begin));
  out.truncate(begin);
  out.append(fmt::format("{:0>{}}", digits, column.zeroFill));
}

void appendFloating(ByteSink& out, double value, const ColumnDefinition& column) {
  const std::size_t begin = out.size();
  const bool isFloat = column.kind == Kind::Float;
  if (isFloat && std::abs(value) <= std::numeric_limits<float>::max()) value = static_cast<float>(value);
  if (!column.scale) {
    appendReal(out, value, {.kind = isFloat ? ColumnType::Kind::Float : ColumnType::Kind::Double, .isMysql = true});
  } else if (!appendRescaled(out, fmt::format("{}", value), *column.scale)) {
    out.append(nullField);
  }
  fillWithZeros(out, begin, column);
}

void appendBytes(ByteSink& out, std::string_view bytes) {
  if (simdjson::validate_utf8(bytes)) return appendField(out, bytes);
  out.append("0x");
  out.append(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex().toUpper().toStdString());
}

bool appendLabels(ByteSink& out, std::uint64_t value, const ColumnDefinition& column) {
  const Names& labels = column.labels;
  if (column.kind == Kind::Enum) {
    if (value > 0 && value <= labels.size()) appendField(out, labels[value - 1]);
    return value <= labels.size();
  }
  if (std::cmp_greater(std::bit_width(value), labels.size())) return false;
  std::string text;
  for (; value != 0; value &= value - 1) text.append(labels[std::countr_zero(value)]).append(",");
  appendField(out, std::string_view(text).substr(0, text.size() - (text.empty() ? 0 : 1)));
  return true;
}

void appendDuration(ByteSink& out, std::int64_t micros, int scale) {
  constexpr std::int64_t perHour = 3600 * Moment::perSecond;
  const std::int64_t length = std::abs(micros);
  if (micros < 0) out.append('-');
  if (length >= 100 * perHour) out.append(std::to_string(length / (100 * perHour)));
  appendClock(out, length % (100 * perHour), 0, scale);
}

void appendDateTime(ByteSink& out, Moment moment, int scale) {
  appendDate(out, moment.day());
  out.append(' ');
  appendClock(out, moment.sinceMidnight(), 0, scale);
}

bool appendAs(ByteSink& out, std::string_view text, const ColumnDefinition& column) {
  const std::size_t begin = out.size();
  switch (column.kind) {
    case Kind::Integer:
    case Kind::Bit:
    case Kind::Decimal:
      if (!appendRescaled(out, text, column.scale.value_or(0))) return false;
      fillWithZeros(out, begin, column);
      return true;
    case Kind::Float:
    case Kind::Double: {
      const std::optional<double> value = parseReal(text);
      if (value) appendFloating(out, *value, column);
      return value.has_value();
    }
    case Kind::Year:
      if (text != "0" && (text.size() != 4 || !isDigits(text))) return false;
      out.append(text == "0" ? "0000" : text);
      return true;
    case Kind::Date:
    case Kind::DateTime:
    case Kind::Timestamp: return appendDateAs(out, text, column);
    case Kind::Time: return appendTimeAs(out, text, column.scale.value_or(0));
    case Kind::Enum:
    case Kind::Set:
      if (const auto number = parseInteger(text, {ColumnType::Kind::Integer, 64, 0, true});
          number && std::ranges::count(column.labels, text) == 0)
        return appendLabels(out, static_cast<std::uint64_t>(*number), column);
      appendMatchingLabels(out, text, column);
      return true;
    case Kind::Json: appendSpacedJson(out, text); return true;
    case Kind::Binary:
      appendField(out, std::string(text).append(std::max<std::ptrdiff_t>(0, column.size - std::ssize(text)), '\0'));
      return true;
    default: appendField(out, column.isChar ? text.substr(0, text.find_last_not_of(' ') + 1) : text); return true;
  }
}

bool appendDefault(ByteSink& out, const ColumnDefinition& column, Moment now) {
  switch (column.defaultKind) {
    case ColumnDefinition::Default::Unknown: return false;
    case ColumnDefinition::Default::Literal: return appendAs(out, column.defaultText, column);
    case ColumnDefinition::Default::Now: appendDateTime(out, now, column.scale.value_or(0)); return true;
    case ColumnDefinition::Default::Implicit: break;
  }
  if (column.isNullable) {
    out.append(nullField);
    return true;
  }
  switch (column.kind) {
    case Kind::Date:
    case Kind::DateTime:
    case Kind::Timestamp: return appendAs(out, "0000-00-00", column);
    case Kind::Time: return appendAs(out, "0:0", column);
    case Kind::Enum: return appendLabels(out, 1, column);
    case Kind::Json: return appendAs(out, "null", column);
    default: return appendAs(out, column.kind < Kind::Date ? "0" : "", column);
  }
}

ColumnType columnTypeOf(const ColumnDefinition& column) {
  using To = ColumnType::Kind;
  const int scale = column.scale.value_or(0);
  if (column.zeroFill > 0) return {};
  switch (column.kind) {
    case Kind::Integer: return {To::Integer, column.size == 24 ? 32 : column.size, 0, column.isUnsigned};
    case Kind::Decimal:
      return column.size <= 38 && column.size >= scale ? ColumnType{To::Decimal, column.size, scale} : ColumnType();
    case Kind::Float:
    case Kind::Double:
      if (column.scale) return {To::Decimal, 38, scale};
      return {.kind = column.kind == Kind::Float ? To::Float : To::Double, .isMysql = true};
    case Kind::Date: return {To::Date};
    case Kind::DateTime:
    case Kind::Timestamp: return {To::Timestamp, 0, scale, false, column.kind == Kind::Timestamp, true};
    default: return {};
  }
}

}  // namespace zl
