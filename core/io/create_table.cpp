#include "core/io/create_table.h"

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/text_stream.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

/// Words, names in quotes, strings and single marks. The frame of a client's printed result is left out.
QStringList tokensOf(const QString& script) {
  static const QRegularExpression token(
      QStringLiteral(
          R"re(--[^\n]*|/\*.*?\*/|('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`(?:[^`]|``)*+`|\w+|[(),;=<>.]))re"),
      QRegularExpression::DotMatchesEverythingOption | QRegularExpression::UseUnicodePropertiesOption);
  QStringList tokens;
  for (const QRegularExpressionMatch& match : token.globalMatch(script)) {
    if (match.hasCaptured(1)) tokens << match.captured(1);
  }
  return tokens;
}

std::string unquoted(QString token) {
  if (token.startsWith(u'`')) return token.mid(1).chopped(1).replace("``", "`").toStdString();
  if (!token.startsWith(u'\'') && !token.startsWith(u'"')) return token.toStdString();
  static const QRegularExpression escape(QStringLiteral(R"(\\(?:([0-7]{3})|u([0-9a-fA-F]{4})|(.)))"));
  token = token.mid(1).chopped(1);
  for (QRegularExpressionMatch match; (match = escape.match(token, match.capturedStart() + 1)).hasMatch();) {
    QChar letter(match.hasCaptured(1) ? match.captured(1).toUShort(nullptr, 8)
                                      : match.captured(2).toUShort(nullptr, 16));
    if (match.hasCaptured(3)) letter = match.captured(3) == u"t" ? u'\t' : match.captured(3).front();
    token.replace(match.capturedStart(), match.capturedLength(), letter);
  }
  return token.toStdString();
}

class Parser {
 public:
  explicit Parser(QStringList tokens) : tokens_(std::move(tokens)) {}

  std::vector<DeclaredTable> tables() {
    std::vector<DeclaredTable> found;
    while (at_ < tokens_.size()) {
      if (!skip(u"create")) {
        ++at_;
        continue;
      }
      while (skip(u"or replace") || skip(u"external") || skip(u"temporary")) continue;
      if (!skip(u"table")) continue;
      if (DeclaredTable table = readTable(); !table.columns.empty()) found.push_back(std::move(table));
    }
    return found;
  }

 private:
  DeclaredTable readTable() {
    DeclaredTable table;
    skip(u"if not exists");
    do {
      table.name = unquoted(take());
    } while (skip(u"."));
    if (skip(u"(")) readColumns(table, false);
    while (at_ < tokens_.size() && !skip(u";") && !isNext(u"create")) {
      if (skip(u"partitioned by (")) {
        readColumns(table, true);
      } else {
        readStorage(table.text);
      }
    }
    return table;
  }

  void readColumns(DeclaredTable& table, bool partitions) {
    do {
      const bool isConstraint = std::ranges::any_of(
          std::array{u"primary key", u"unique", u"key", u"index", u"constraint", u"foreign key", u"fulltext", u"check"},
          [&](QStringView words) { return isNext(words); });
      const std::string name = unquoted(take());
      ColumnType type = typeNamed(restOfItem().toStdString());
      // Hive lets a column be called key, but then a type follows and no list.
      if (isConstraint && type.isText() && hadList_) continue;
      // Spark lists a partition column among the others, and then again by name.
      if (const std::optional<std::size_t> known = findName(table.columns, name)) {
        type = table.types[*known];
        table.columns.erase(table.columns.begin() + static_cast<std::ptrdiff_t>(*known));
        table.types.erase(table.types.begin() + static_cast<std::ptrdiff_t>(*known));
      }
      table.columns.push_back(name);
      table.types.push_back(type);
      table.partitionColumns += partitions ? 1 : 0;
    } while (take() == u",");
  }

  QString restOfItem() {
    QString text;
    hadList_ = false;
    for (int depth = 0; at_ < tokens_.size() && (depth > 0 || !(isNext(u",") || isNext(u")")));) {
      const QString token = take();
      hadList_ = hadList_ || token == u"(";
      depth += (token == u"(" || token == u"<" ? 1 : 0) - (token == u")" || token == u">" ? 1 : 0);
      if (!token.startsWith(u'\'')) text += token + u' ';
    }
    return text;
  }

  void readStorage(TextOptions& text) {
    if (skip(u"fields terminated by") || skip(u"'field.delim' =")) {
      if (const std::string delimiter = unquoted(take()); delimiter.size() == 1) text.delimiter = delimiter.front();
      text.quoting = text.quoting.value_or(Quoting::None);
    } else if (skip(u"escaped by") || skip(u"'escape.delim' =")) {
      text.quoting = Quoting::Backslash;
    } else if (skip(u"null defined as") || skip(u"'serialization.null.format' =")) {
      text.nullMarker = unquoted(take());
    } else if (take().contains(u"OpenCSVSerde")) {
      text.quoting = Quoting::Quotes;
    }
  }

  QString take() { return tokens_.value(at_++); }
  bool isNext(QStringView words) const {
    qsizetype at = at_;
    return std::ranges::all_of(words.split(u' '), [&](QStringView word) {
      return word.compare(tokens_.value(at++), Qt::CaseInsensitive) == 0;
    });
  }
  bool skip(QStringView words) {
    const bool found = isNext(words);
    at_ += found ? words.count(u' ') + 1 : 0;
    return found;
  }

  QStringList tokens_;
  qsizetype at_ = 0;
  bool hadList_ = false;
};

}  // namespace

std::vector<DeclaredTable> readCreateTables(const QString& path, const std::string& encoding) {
  constexpr std::size_t mostMegabytes = 16;
  TextStream stream(openInput(path), encoding);
  Buffer<char> text;
  while (stream.readInto(text, 1 << 16)) {
    if (text.size() > mostMegabytes << 20)
      throw UserError(path, 0, say("a schema may have up to %1 MB. Keep only its CREATE TABLE.", mostMegabytes));
  }
  std::vector<DeclaredTable> tables = Parser(tokensOf(toText(std::string_view(text.data(), text.size())))).tables();
  if (tables.empty())
    throw UserError(path, 0, say("there is no CREATE TABLE with columns here. Save what SHOW CREATE TABLE prints."));
  return tables;
}

}  // namespace zl
