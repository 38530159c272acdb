#include "core/io/log/binlog/table_map.h"

#include <array>

#include "core/base/words.h"
#include "core/io/log/charsets.h"

namespace zl {
namespace {

using enum WireType;
using Kind = ColumnDefinition::Kind;

WireColumn readString(ByteReader& details) {
  // Two spare bits of the real type carry the top of the length.
  const unsigned real = details.byte();
  const unsigned size = details.byte() | ((~real & 0x30) << 4);
  const auto type = static_cast<WireType>(real | 0x30);
  requireWhole(type == String || ((type == Enum || type == Set) && size >= 1 && size <= 8));
  return type == String ? WireColumn{String, 0, size > 255 ? 2U : 1U, static_cast<int>(size)} : WireColumn{type, size};
}

WireColumn readColumn(WireType type, ByteReader& details) {
  switch (type) {
    case Tiny:
    case Year: return {type, 1};
    case Short: return {type, 2};
    case Int24:
    case Date:
    case OldTime: return {type, 3};
    case Long:
    case OldTimestamp: return {type, 4};
    case LongLong:
    case OldDateTime: return {type, 8};
    case Float:
    case Double: details.byte(); return {type, type == Float ? 4U : 8U};
    case Timestamp:
    case DateTime:
    case Time: {
      const int scale = details.byte();
      requireWhole(scale <= 6);
      return {type, (type == Time ? 3U : (type == Timestamp ? 4U : 5U)) + (scale + 1U) / 2, 0, 0, scale};
    }
    case Decimal: {
      const int precision = details.byte();
      const int scale = details.byte();
      return {type, decimalWidth(precision, scale), 0, precision, scale};
    }
    case Bit: {
      const std::uint32_t width = (details.byte() > 0 ? 1U : 0U);
      const WireColumn column{type, width + details.byte()};
      requireWhole(column.width <= 8);
      return column;
    }
    case Varchar:
    case CompressedVarchar: return {type, 0, details.little(2) > 255 ? 2U : 1U};
    case Blob:
    case CompressedBlob:
    case Geometry:
    case Json:
    case Vector: {
      const WireColumn column{type, 0, details.byte()};
      requireWhole(column.lengthWidth >= 1 && column.lengthWidth <= 4);
      return column;
    }
    case String: return readString(details);
    default: throw Damaged();
  }
}

Kind kindOf(WireType type) {
  switch (type) {
    case Float: return Kind::Float;
    case Double: return Kind::Double;
    case Decimal: return Kind::Decimal;
    case Bit: return Kind::Bit;
    case Year: return Kind::Year;
    case Date: return Kind::Date;
    case Time:
    case OldTime: return Kind::Time;
    case DateTime:
    case OldDateTime: return Kind::DateTime;
    case Timestamp:
    case OldTimestamp: return Kind::Timestamp;
    case Enum: return Kind::Enum;
    case Set: return Kind::Set;
    case Json: return Kind::Json;
    case Geometry:
    case Vector: return Kind::Binary;
    default: return type <= Int24 ? Kind::Integer : Kind::Text;
  }
}

/// What binlog_row_metadata adds. Most fields list only the columns of some kinds.
class Metadata {
 public:
  explicit Metadata(const TableMap& map) : map_(&map) {
    for (ByteReader reader(map.metadata); !reader.atEnd();) {
      const std::uint8_t field = reader.byte();
      fields_[field] = reader.takePacked();
    }
  }

  Names names() const {
    Names names;
    for (ByteReader reader = field(4); !reader.atEnd();) names.emplace_back(reader.takePacked());
    requireWhole(names.empty() || names.size() == map_->columns.size());
    return names;
  }

  Names key(const Names& names) const {
    Names key;
    for (const int number : {8, 9}) {
      for (ByteReader reader = field(number); !reader.atEnd(); number == 9 ? reader.packed() : 0) {
        const std::uint64_t column = reader.packed();
        requireWhole(column < names.size());
        key.push_back(names[column]);
      }
    }
    return key;
  }

  void complete(ColumnDefinitions& columns) const {
    const std::string_view signs = field(1).rest();
    for (std::size_t bit = 0;
         const std::size_t column : where({Kind::Integer, Kind::Decimal, Kind::Float, Kind::Double, Kind::Year})) {
      if (bit / 8 < signs.size()) columns[column].isUnsigned = bitAt(signs, bit++ ^ 7);
    }
    std::vector<std::size_t> texts = where({Kind::Text, Kind::Binary});
    if (map_->server != Server::MariaDb)
      std::erase_if(texts, [&](std::size_t column) { return map_->columns[column].type == Geometry; });
    readCharsets(2, texts, columns);
    readCharsets(10, where({Kind::Enum, Kind::Set}), columns);
    readLabels(5, Kind::Set, columns);
    readLabels(6, Kind::Enum, columns);
  }

 private:
  ByteReader field(int number) const { return ByteReader(fields_.contains(number) ? fields_.at(number) : ""); }

  std::vector<std::size_t> where(std::initializer_list<Kind> kinds) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < map_->columns.size(); ++column) {
      if (std::ranges::count(kinds, kindOf(map_->columns[column].type)) > 0) found.push_back(column);
    }
    return found;
  }

  /// One field has a default and its exceptions, and the next a collation for each column.
  void readCharsets(int number, const std::vector<std::size_t>& places, ColumnDefinitions& columns) const {
    ByteReader exceptions = field(number);
    ByteReader each = field(number + 1);
    if (exceptions.atEnd() && each.atEnd()) return;
    const std::uint64_t usual = exceptions.atEnd() ? 0 : exceptions.packed();
    for (const std::size_t column : places)
      columns[column].charset = charsetOfCollation(each.atEnd() ? usual : each.packed());
    while (!exceptions.atEnd()) {
      const std::uint64_t place = exceptions.packed();
      requireWhole(place < places.size());
      columns[places[place]].charset = charsetOfCollation(exceptions.packed());
    }
  }

  void readLabels(int number, Kind kind, ColumnDefinitions& columns) const {
    for (ByteReader reader = field(number); const std::size_t column : where({kind})) {
      if (reader.atEnd()) return;
      CharsetDecoder decoder(columns[column].charset);
      columns[column].labels.clear();
      for (std::uint64_t left = reader.packed(); left > 0; --left) {
        const std::optional<std::string_view> label = decoder.decode(reader.takePacked());
        requireWhole(label.has_value());
        columns[column].labels.emplace_back(*label);
      }
    }
  }

  const TableMap* map_;
  std::map<int, std::string_view> fields_;
};

/// The row's own layout outranks a definition, which may be of another time.
bool adoptLayout(const WireColumn& wire, ColumnDefinition& column) {
  const Kind kind = kindOf(wire.type);
  const bool isBytes = column.kind == Kind::Binary || column.kind == Kind::Uuid || column.kind == Kind::Address;
  if (kind == Kind::Text && isBytes) {
    if (wire.type != String && column.kind != Kind::Binary) return false;
    column.size = wire.size;
    return true;
  }
  // MariaDB's JSON is text.
  const bool fits =
      column.kind == kind || column.kind == Kind::Unknown || (column.kind == Kind::Json && kind == Kind::Text);
  if (!fits) column = {column.name};
  column.kind = kind;
  if (kind == Kind::Integer) column.size = static_cast<int>(8 * wire.width);
  if (kind == Kind::Decimal) column.size = wire.size;
  if (kind == Kind::Decimal || kind == Kind::Time || kind == Kind::DateTime || kind == Kind::Timestamp)
    column.scale = wire.scale;
  return fits;
}

}  // namespace

std::uint32_t decimalWidth(int precision, int scale) {
  requireWhole(scale <= precision && precision >= 1 && precision <= 81);
  const auto widthOf = [](int digits) { return digits / 9 * 4 + (digits % 9 + 1) / 2; };
  return static_cast<std::uint32_t>(widthOf(precision - scale) + widthOf(scale));
}

TableMap::TableMap(std::string_view body, Server writer) : server(writer) {
  constexpr std::size_t mostColumns = 4096;
  ByteReader reader(body);
  for (std::string* part : {&name.database, &name.table}) {
    *part = toText(reader.take(reader.byte())).toStdString();
    reader.byte();
  }
  const std::string_view types = reader.takePacked();
  requireWhole(!types.empty() && types.size() <= mostColumns);
  for (ByteReader details(reader.takePacked()); const char type : types)
    columns.push_back(readColumn(static_cast<WireType>(type), details));
  reader.take((types.size() + 7) / 8);
  metadata = reader.rest();
}

std::optional<RowShape> TableMap::shapeWith(const TableDefinition& definition, QString& why) const {
  const Metadata extra(*this);
  const Names names = extra.names();
  RowShape shape{name, names.empty() ? definition.columns : ColumnDefinitions(), definition.key};
  for (const std::string& column : names) {
    const ColumnDefinition* known = definition.find(column);
    shape.columns.push_back(known ? *known : ColumnDefinition{toText(column).toStdString()});
  }
  if (!names.empty()) shape.key = extra.key(names);
  if (shape.columns.empty()) {
    why = say("this log does not name the columns of %1. Give its CREATE TABLE with --schema.", name.text());
    return std::nullopt;
  }
  if (shape.columns.size() != columns.size()) {
    why = say(
        "%1 has %2 columns here, but %3 in its schema. Give --schema the CREATE TABLE as it was when the log began.",
        name.text(), columns.size(), shape.columns.size());
    return std::nullopt;
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (adoptLayout(columns[column], shape.columns[column]) || !names.empty()) continue;
    why =
        say("column %1 of %2 has another type here than in its schema. Give --schema MySQL's own CREATE TABLE, as it "
            "was when the log began.",
            cited(shape.columns[column].name), name.text());
    return std::nullopt;
  }
  extra.complete(shape.columns);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    ColumnDefinition& defined = shape.columns[column];
    if (defined.kind != Kind::Text || defined.charset != "binary") continue;
    defined.kind = Kind::Binary;
    defined.size = columns[column].size;
  }
  return shape;
}

}  // namespace zl
