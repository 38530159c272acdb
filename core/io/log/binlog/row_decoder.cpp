#include "core/io/log/binlog/row_decoder.h"

#include <fmt/format.h>

#include <QUuid>
#include <bit>

#include "core/base/words.h"
#include "core/io/log/binlog/wire_values.h"
#include "core/io/log/server_text.h"
#include "core/model/date_text.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using enum WireType;
using Kind = ColumnDefinition::Kind;

/// Calls `visit(column, isPresent, bytes)` for every column, with no bytes for NULL.
template <class Visit>
void walkImage(ByteReader& rows, std::string_view present, const TableMap& map, Visit visit) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < map.columns.size(); ++column) count += bitAt(present, column) ? 1 : 0;
  const std::string_view nulls = rows.take((count + 7) / 8);
  for (std::size_t column = 0, bit = 0; column < map.columns.size(); ++column) {
    const bool isPresent = bitAt(present, column);
    visit(column, isPresent,
          isPresent && !bitAt(nulls, bit++) ? std::optional(map.columns[column].take(rows)) : std::nullopt);
  }
}

/// The longest run of zero groups is left out, and an IPv4 address inside keeps its dots.
std::string addressText(std::string_view bytes) {
  const auto dotted = [&] {
    const std::span last(reinterpret_cast<const std::uint8_t*>(bytes.data()) + bytes.size() - 4, 4);
    return fmt::format("{}", fmt::join(last, "."));
  };
  requireWhole(bytes.size() == 4 || bytes.size() == 16);
  if (bytes.size() == 4) return dotted();
  std::array<std::uint64_t, 8> groups{};
  std::size_t gap = 0;
  std::size_t gapSize = 0;
  ByteReader reader(bytes);
  for (std::size_t at = 0, zeros = 0; at < groups.size(); ++at) {
    zeros = (groups[at] = reader.big(2)) == 0 ? zeros + 1 : 0;
    if (zeros > gapSize) gap = at + 1 - (gapSize = zeros);
  }
  if (gap == 0 && (gapSize == 6 || (gapSize == 5 && groups[5] == 0xFFFF)))
    return (gapSize == 6 ? "::" : "::ffff:") + dotted();
  const auto join = [](std::span<const std::uint64_t> some) { return fmt::format("{:x}", fmt::join(some, ":")); };
  return gapSize == 0 ? join(groups)
                      : join(std::span(groups).first(gap)) + "::" + join(std::span(groups).subspan(gap + gapSize));
}

}  // namespace

bool PackedRows::areIn(EventType event) {
  using enum EventType;
  return (event >= WriteRowsV1 && event <= DeleteRowsV1) || (event >= WriteRows && event <= DeleteRows) ||
         (event >= CompressedWriteRowsV1 && event <= CompressedDeleteRowsV1) || event == PartialUpdate;
}

PackedRows::PackedRows(EventType event, std::string_view body, const TableMap& map, std::string& plain) {
  using enum EventType;
  const EventType first =
      event >= CompressedWriteRowsV1 ? CompressedWriteRowsV1 : (event >= WriteRows ? WriteRows : WriteRowsV1);
  type = static_cast<RecordType>(static_cast<int>(event) - static_cast<int>(first));
  ByteReader reader(body);
  if (first == WriteRows) reader.take(reader.little(2) - 2);
  requireWhole(reader.packed() == map.columns.size());
  if (type != RecordType::Insert) inBefore = reader.take((map.columns.size() + 7) / 8);
  if (type != RecordType::Delete) inAfter = reader.take((map.columns.size() + 7) / 8);
  rows = reader.rest();
  if (first == CompressedWriteRowsV1) rows = plain = inflated(rows);
}

std::size_t PackedRows::count(const TableMap& map) const {
  std::size_t count = 0;
  for (ByteReader reader(rows); !reader.atEnd(); requireWhole(++count <= rows.size())) {
    for (const std::string_view present : {inBefore, inAfter}) {
      if (!present.empty()) walkImage(reader, present, map, [](auto...) {});
    }
  }
  return count;
}

RowDecoder::RowDecoder(const TableMap& map, const RowShape& shape, ZoneClock& clock)
    : map_(&map), shape_(&shape), clock_(&clock) {
  for (const ColumnDefinition& column : shape.columns)
    charsets_.emplace_back(column.kind == Kind::Text ? column.charset : "");
}

Image RowDecoder::next(ByteReader& rows, std::string_view present, std::optional<Moment> insertedAt) {
  image_.clear();
  walkImage(rows, present, *map_, [&](std::size_t column, bool isPresent, std::optional<std::string_view> bytes) {
    if (bytes) {
      appendValue(column, *bytes);
    } else if (isPresent || !insertedAt) {
      image_.append(isPresent ? nullField : absentField);
    } else if (!appendDefault(image_, shape_->columns[column], clock_->timeAt(insertedAt->micros()))) {
      throw Undecodable{
          say("this insert leaves out column %1, and no --schema gives it a plain default. Have the server log "
              "binlog_row_image=FULL, or give one that does.",
              cited(shape_->columns[column].name))};
    }
    image_.append(',');
  });
  return image_.view().substr(0, image_.size() - 1);
}

void RowDecoder::appendValue(std::size_t column, std::string_view bytes) {
  const WireColumn& wire = map_->columns[column];
  const ColumnDefinition& defined = shape_->columns[column];
  const std::size_t begin = image_.size();
  ByteReader value(bytes);
  switch (defined.kind) {
    case Kind::Integer:
      appendInteger(
          image_,
          defined.isUnsigned ? static_cast<std::int64_t>(value.little(wire.width)) : value.signedLittle(wire.width),
          {.isUnsigned = defined.isUnsigned});
      return fillWithZeros(image_, begin, defined);
    case Kind::Decimal:
      appendPackedDecimal(image_, bytes, wire.size, wire.scale);
      return fillWithZeros(image_, begin, defined);
    case Kind::Float:
      return appendFloating(image_, std::bit_cast<float>(static_cast<std::uint32_t>(value.little(4))), defined);
    case Kind::Double: return appendFloating(image_, std::bit_cast<double>(value.little(8)), defined);
    case Kind::Bit:
      return appendInteger(image_, static_cast<std::int64_t>(value.big(wire.width)), {.isUnsigned = true});
    case Kind::Year: {
      const int since1900 = value.byte();
      return putDigits(image_.extend(4), 4, since1900 == 0 ? 0 : 1900 + since1900);
    }
    case Kind::Date:
    case Kind::Time:
    case Kind::DateTime:
    case Kind::Timestamp: return appendTime(wire, value);
    case Kind::Enum:
    case Kind::Set:
      if (appendLabels(image_, value.little(wire.width), defined)) return;
      throw Undecodable{
          say("column %1 has a label here that its schema lacks. Give --schema the CREATE TABLE as it was "
              "when the log began.",
              cited(defined.name))};
    default: return appendString(column, bytes);
  }
}

void RowDecoder::appendString(std::size_t column, std::string_view bytes) {
  const WireType type = map_->columns[column].type;
  const ColumnDefinition& defined = shape_->columns[column];
  std::string whole;
  if (type == CompressedBlob || type == CompressedVarchar) {
    bytes = whole = expandedColumn(bytes);
  } else if (type == Json) {
    json_.clear();
    appendBinaryJson(json_, bytes, map_->server);
    bytes = json_.view();
  } else if (std::cmp_less(bytes.size(), defined.size)) {
    // The log leaves out the zeros that fill a BINARY.
    bytes = whole.assign(bytes).append(defined.size - bytes.size(), '\0');
  }
  if (defined.kind == Kind::Binary) return appendBytes(image_, bytes);
  if (defined.kind == Kind::Address) return image_.append(addressText(bytes));
  if (defined.kind == Kind::Uuid)
    return image_.append(QUuid::fromRfc4122(QByteArrayView(bytes.data(), std::ssize(bytes)))
                             .toByteArray(QUuid::WithoutBraces)
                             .toStdString());
  const std::optional<std::string_view> text = charsets_[column].decode(bytes);
  if (!text) {
    throw Undecodable{say("column %1 is not %2 text here. Give --schema a CREATE TABLE with its CHARACTER SET.",
                          cited(defined.name), defined.charset.empty() ? "utf8" : defined.charset)};
  }
  appendField(image_, *text);
}

void RowDecoder::appendTime(const WireColumn& wire, ByteReader value) {
  const int fractionWidth = (wire.scale + 1) / 2;
  const std::int64_t unit = std::array{1, 10'000, 100, 1}[fractionWidth];
  const auto micros = [&] { return static_cast<std::int64_t>(value.big(fractionWidth)) * unit; };
  switch (wire.type) {
    case Date: {
      const auto date = static_cast<std::int64_t>(value.little(3));
      return WireTime{date >> 9, date >> 5 & 15, date & 31}.appendDate(image_);
    }
    case DateTime: {
      const std::uint64_t fields = value.big(5);
      return WireTime::unpack(fields, micros()).appendDateTime(image_, wire.scale);
    }
    case OldDateTime: {
      const auto digits = static_cast<std::int64_t>(value.little(8) % 100'000'000'000'000);
      return WireTime{digits / 10'000'000'000, digits / 100'000'000 % 100, digits / 1'000'000 % 100,
                      digits / 10'000 % 100,   digits / 100 % 100,         digits % 100}
          .appendDateTime(image_, 0);
    }
    case OldTime: {
      const std::int64_t digits = value.signedLittle(3);
      return appendDuration(image_,
                            (digits / 10'000 * 3600 + digits / 100 % 100 * 60 + digits % 100) * Moment::perSecond, 0);
    }
    case Time: {
      const std::int64_t whole =
          static_cast<std::int64_t>(value.big(wire.width)) - (std::int64_t{1} << (8 * wire.width - 1));
      const std::int64_t size = std::abs(whole);
      const std::int64_t packed =
          (size >> 8 * fractionWidth << 24) + size % (std::int64_t{1} << 8 * fractionWidth) * unit;
      return appendPackedTime(image_, whole < 0 ? -packed : packed, wire.scale);
    }
    default: {
      const auto seconds = static_cast<std::int64_t>(wire.type == Timestamp ? value.big(4) : value.little(4));
      const std::int64_t instant = seconds * Moment::perSecond + micros();
      return instant == 0 ? WireTime().appendDateTime(image_, wire.scale)
                          : appendDateTime(image_, clock_->timeAt(instant), wire.scale);
    }
  }
}

}  // namespace zl
