#include "core/io/column_definition.h"

#include <algorithm>
#include <array>

namespace zl {
namespace {

using Kind = ColumnDefinition::Kind;
using Default = ColumnDefinition::Default;

struct TypeNames {
  QStringView names;
  Kind kind;
  int size = 0;
  int unsignedWidth = 0;
};

constexpr auto typeNames = std::to_array<TypeNames>({
    {u"tinyint int1 bool boolean", Kind::Integer, 8, 3},
    {u"smallint int2", Kind::Integer, 16, 5},
    {u"mediumint int3 middleint", Kind::Integer, 24, 8},
    {u"int integer int4", Kind::Integer, 32, 10},
    {u"bigint int8 serial", Kind::Integer, 64, 20},
    {u"decimal numeric dec fixed", Kind::Decimal, 10},
    {u"float float4", Kind::Float, 0, 12},
    {u"double real float8", Kind::Double, 0, 22},
    {u"bit", Kind::Bit},
    {u"year", Kind::Year},
    {u"date", Kind::Date},
    {u"time", Kind::Time},
    {u"datetime", Kind::DateTime},
    {u"timestamp", Kind::Timestamp},
    {u"char character varchar nchar nvarchar national tinytext text mediumtext longtext long", Kind::Text},
    {u"binary", Kind::Binary, 1},
    {u"varbinary tinyblob blob mediumblob longblob vector geometry point linestring polygon multipoint multilinestring "
     u"multipolygon geometrycollection geomcollection",
     Kind::Binary},
    {u"enum", Kind::Enum},
    {u"set", Kind::Set},
    {u"json", Kind::Json},
    {u"uuid", Kind::Uuid, 16},
    {u"inet4", Kind::Address, 4},
    {u"inet6", Kind::Address, 16},
});

/// Returns the width that ZEROFILL would pad to.
int readType(SqlTokens& tokens, ColumnDefinition& column) {
  const QString name = tokens.take().toLower();
  const auto* const type = std::ranges::find_if(
      typeNames, [&](const TypeNames& some) { return some.names.split(u' ').contains(QStringView(name)); });
  if (type == typeNames.end()) return 0;
  column.kind = type->kind;
  column.size = type->size;
  column.isUnsigned = name == u"serial";
  if (column.isUnsigned) column.defaultKind = Default::Unknown;
  column.isChar =
      !tokens.skipAny({u"precision", u"varying"}) && (name == u"char" || name == u"character" || name == u"nchar");

  Names arguments;
  for (bool more = tokens.skip(u"("); more && !tokens.atEnd(); more = tokens.take() == u",")
    arguments.push_back(tokens.takeText());
  const auto number = [&](std::size_t place, int most, int otherwise) {
    return place < arguments.size() ? std::clamp(QByteArray::fromStdString(arguments[place]).toInt(), 0, most)
                                    : otherwise;
  };
  switch (column.kind) {
    case Kind::Enum:
    case Kind::Set:
      for (std::string& label : arguments) label.erase(label.find_last_not_of(' ') + 1);
      column.labels = arguments;
      return 0;
    case Kind::Decimal:
      column.size = number(0, 65, column.size);
      column.scale = number(1, 38, 0);
      return column.size + (column.scale > 0 ? 1 : 0);
    case Kind::Float:
    case Kind::Double:
      if (arguments.size() == 2) column.scale = number(1, 30, 0);
      if (arguments.size() == 1 && number(0, 53, 0) > 24) column.kind = Kind::Double;
      return column.scale ? number(0, 255, 0) : type->unsignedWidth;
    case Kind::Time:
    case Kind::DateTime:
    case Kind::Timestamp: column.scale = number(0, 6, 0); return 0;
    case Kind::Text:
    case Kind::Binary:
      column.length = number(0, 1 << 16, 1);
      column.size *= std::min(column.length, 255);
      return 0;
    default: return number(0, 255, type->unsignedWidth);
  }
}

}  // namespace

bool readCharset(SqlTokens& tokens, std::string& charset) {
  if (!tokens.skipAny({u"character set", u"char set", u"charset", u"collate"})) return false;
  tokens.skip(u"=");
  const std::string name = QByteArray::fromStdString(tokens.takeText()).toLower().toStdString();
  // MariaDB has collations that belong to no one character set.
  if (!name.starts_with("uca")) charset = name.substr(0, name.find('_'));
  return true;
}

void readDefault(SqlTokens& tokens, ColumnDefinition& column) {
  const auto isString = [&](qsizetype ahead) {
    return tokens.peek(ahead).startsWith(u'\'') || tokens.peek(ahead).startsWith(u'"');
  };
  int brackets = 0;
  while (tokens.skip(u"(")) ++brackets;
  if (tokens.peek().startsWith(u'_') && isString(1)) tokens.take();
  bool isNumber = false;
  tokens.peek().toDouble(&isNumber);

  column.defaultKind = Default::Literal;
  if (tokens.skip(u"null")) {
    column.defaultKind = Default::Implicit;
  } else if (tokens.skipAny({u"current_timestamp", u"now", u"localtime", u"localtimestamp"})) {
    column.defaultKind = Default::Now;
    if (tokens.isNext(u"(")) tokens.skipGroup();
  } else if (tokens.isNextAny({u"true", u"false"})) {
    column.defaultText = std::to_string(tokens.take().size() == 4 ? 1 : 0);
  } else if (isString(1) && tokens.skip(u"b")) {
    column.defaultText = std::to_string(QByteArray::fromStdString(tokens.takeText()).toULongLong(nullptr, 2));
  } else if (isNumber || isString(0)) {
    column.defaultText = tokens.takeText();
  } else {
    column.defaultKind = Default::Unknown;
  }
  for (; brackets > 0; --brackets) {
    if (!tokens.isNext(u")")) column.defaultKind = Default::Unknown;
    while (!tokens.atEnd() && !tokens.skip(u")")) tokens.isNext(u"(") ? tokens.skipGroup() : void(tokens.take());
  }
}

ColumnDefinition readColumnDefinition(std::string name, SqlTokens& tokens) {
  ColumnDefinition column{std::move(name)};
  column.defaultKind = Default::Implicit;
  const int width = tokens.atItemEnd() ? 0 : readType(tokens, column);
  while (!tokens.atItemEnd()) {
    if (readCharset(tokens, column.charset) || tokens.skipAny({u"unique key", u"on delete set default"})) continue;
    if (tokens.skip(u"unsigned")) {
      column.isUnsigned = true;
    } else if (tokens.skip(u"zerofill")) {
      column.isUnsigned = true;
      column.zeroFill = width;
    } else if (tokens.skip(u"not null")) {
      column.isNullable = false;
    } else if (tokens.skipAny({u"primary key", u"key"})) {
      column.isKey = true;
    } else if (tokens.skip(u"default")) {
      readDefault(tokens, column);
    } else if (tokens.skipAny({u"auto_increment", u"as"})) {
      column.defaultKind = Default::Unknown;
    } else if (tokens.skip(u"comment")) {
      column.comment = tokens.takeText();
    } else if (tokens.skip(u"first")) {
      column.after = "";
    } else if (tokens.skip(u"after")) {
      column.after = tokens.takeText();
    } else {
      tokens.skipGroup();
    }
  }
  if (column.kind == Kind::Text && column.charset == "binary") column.kind = Kind::Binary;
  return column;
}

}  // namespace zl
