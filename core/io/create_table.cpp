#include "core/io/create_table.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/text_stream.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

ColumnType nextType(const SqlTokens& tokens) {
  constexpr qsizetype longest = 8;
  QString text;
  for (qsizetype ahead = 0; ahead < longest; ++ahead) {
    const QString token = tokens.peek(ahead);
    if (token == u"," && text.count(u'(') == text.count(u')')) break;
    if (!token.startsWith(u'\'')) text += token + u' ';
  }
  return typeNamed(text.toStdString());
}

void readColumns(SqlTokens& tokens, DeclaredTable& table, bool partitions) {
  constexpr std::size_t mostColumns = 10'000;
  do {
    if (readConstraint(tokens, table)) continue;
    const std::string name = tokens.takeText();
    ColumnType type = nextType(tokens);
    const ColumnDefinition definition = readColumnDefinition(name, tokens);
    // Spark lists a partition column among the others, and then again by name.
    if (const std::optional<std::size_t> known = partitions ? findName(table.columns, name) : std::nullopt) {
      const auto place = static_cast<std::ptrdiff_t>(*known);
      type = table.types[*known];
      table.columns.erase(table.columns.begin() + place);
      table.types.erase(table.types.begin() + place);
      table.definitions.erase(table.definitions.begin() + place);
    }
    if (definition.isKey) table.key = {name};
    table.columns.push_back(name);
    table.types.push_back(type);
    table.definitions.push_back(definition);
    table.partitionColumns = std::min(table.partitionColumns + (partitions ? 1 : 0), table.columns.size());
  } while (tokens.take() == u"," && table.columns.size() < mostColumns);
}

void readStorage(SqlTokens& tokens, TextOptions& text) {
  if (tokens.skipAny({u"fields terminated by", u"'field.delim' ="})) {
    if (const std::string delimiter = tokens.takeText(); delimiter.size() == 1) text.delimiter = delimiter.front();
    text.quoting = text.quoting.value_or(Quoting::None);
  } else if (tokens.skipAny({u"escaped by", u"'escape.delim' ="})) {
    text.quoting = Quoting::Backslash;
  } else if (tokens.skipAny({u"null defined as", u"'serialization.null.format' ="})) {
    text.nullMarker = tokens.takeText();
  } else if (tokens.take().contains(u"OpenCSVSerde")) {
    text.quoting = Quoting::Quotes;
  }
}

}  // namespace

bool readConstraint(SqlTokens& tokens, DeclaredTable& table) {
  // Hive lets a column be called key, but then a type follows, and no list of names.
  const auto listsNames = [&](qsizetype ahead) {
    return tokens.peek(ahead) == u"(" && !tokens.peek(ahead + 1).rightJustified(1).front().isDigit();
  };
  const bool isIndex =
      tokens.isNextAny({u"unique", u"key", u"index", u"constraint", u"fulltext", u"spatial", u"check"}) &&
      (listsNames(1) || (tokens.peek(2) == u"(" ? listsNames(2) : !tokens.peek(2).isEmpty()));
  const bool isHiveColumn = QStringList{",", ")", "comment", "<"}.contains(tokens.peek(2), Qt::CaseInsensitive);
  if (!tokens.isNextAny({u"primary key", u"foreign key", u"period for"}) && (!isIndex || isHiveColumn)) return false;
  while (!tokens.atItemEnd()) {
    if (tokens.skipAny({u"cascade", u"set null"})) {
      table.cascades = true;
    } else if (tokens.skip(u"primary key")) {
      while (!tokens.atItemEnd() && !tokens.skip(u"(")) tokens.take();
      table.key.clear();
      do {
        table.key.push_back(tokens.takeText());
        tokens.skipItem();
      } while (tokens.take() == u",");
    } else {
      tokens.skipGroup();
    }
  }
  return true;
}

void readTableBody(SqlTokens& tokens, DeclaredTable& table) {
  if (tokens.skip(u"(")) readColumns(tokens, table, false);
  while (!tokens.atEnd() && !tokens.skip(u";") && !tokens.isNext(u"create")) {
    if (tokens.skip(u"partitioned by (")) {
      readColumns(tokens, table, true);
    } else if (!readCharset(tokens, table.charset)) {
      readStorage(tokens, table.text);
    }
  }
  for (ColumnDefinition& column : table.definitions) {
    if (column.charset.empty()) column.charset = table.charset;
  }
}

std::vector<DeclaredTable> parseCreateTables(const QString& script) {
  std::vector<DeclaredTable> found;
  for (SqlTokens tokens(script); !tokens.atEnd();) {
    if (tokens.take().compare(u"create", Qt::CaseInsensitive) != 0) continue;
    while (tokens.skipAny({u"or replace", u"external", u"temporary"})) continue;
    // With \G, the client puts "Create Table:" before the statement.
    if (!tokens.skip(u"table") || tokens.isNext(u"create table")) continue;
    tokens.skip(u"if not exists");
    DeclaredTable table;
    do {
      table.database = std::exchange(table.name, tokens.takeText());
    } while (tokens.skip(u"."));
    readTableBody(tokens, table);
    if (!table.columns.empty()) found.push_back(std::move(table));
  }
  return found;
}

std::vector<DeclaredTable> readCreateTables(const QString& path, const std::string& encoding) {
  constexpr std::size_t mostMegabytes = 16;
  TextStream stream(openInput(path), encoding);
  Buffer<char> text;
  while (stream.readInto(text, 1 << 16)) {
    if (text.size() > mostMegabytes << 20)
      throw UserError(path, 0, say("a schema may have up to %1 MB. Keep only its CREATE TABLE.", mostMegabytes));
  }
  std::vector<DeclaredTable> tables = parseCreateTables(toText(std::string_view(text.data(), text.size())));
  if (tables.empty())
    throw UserError(path, 0, say("there is no CREATE TABLE with columns here. Save what SHOW CREATE TABLE prints."));
  return tables;
}

}  // namespace zl
