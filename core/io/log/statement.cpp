#include "core/io/log/statement.h"

#include "core/base/words.h"

namespace zl {
namespace {

using Kind = Statement::Kind;

class StatementParser {
 public:
  StatementParser(const QString& sql, std::string database) : tokens_(sql), database_(std::move(database)) {}

  std::vector<Statement> parse() {
    if (tokens_.skip(u"set statement")) {
      while (!tokens_.atEnd() && !tokens_.skip(u"for")) tokens_.take();
    }
    if (tokens_.skip(u"create or replace table")) {
      readCreate(true);
    } else if (tokens_.skip(u"create table")) {
      readCreate(false);
    } else if (tokens_.skipAny({u"alter table", u"alter ignore table", u"alter online table"})) {
      readAlter();
    } else if (tokens_.skipAny({u"rename table", u"rename tables"})) {
      readRenames();
    } else if (tokens_.skipAny({u"drop table", u"drop tables"})) {
      do found_.push_back({Kind::Drop, readName()});
      while (tokens_.skip(u","));
    } else if (tokens_.skipAny({u"drop database", u"drop schema"})) {
      found_.push_back({Kind::DropDatabase, {readName().table, {}}});
    } else if (tokens_.skipAny({u"truncate table", u"truncate"})) {
      found_.push_back({Kind::Truncate, readName()});
    } else if (tokens_.skipAny({u"insert", u"replace"})) {
      while (tokens_.skipAny({u"low_priority", u"high_priority", u"delayed", u"ignore", u"into"})) continue;
      found_.push_back({Kind::ChangesRows, readName()});
    } else if (tokens_.isNextAny({u"update", u"delete", u"load data", u"load xml", u"with"})) {
      readTargets();
    }
    return std::move(found_);
  }

 private:
  bool readCondition() { return tokens_.skipAny({u"if exists", u"if not exists"}); }

  TableName readName() {
    readCondition();
    TableName name{database_, tokens_.takeText()};
    if (tokens_.skip(u".")) name.database = std::exchange(name.table, tokens_.takeText());
    return name;
  }

  /// Every table before SET or WHERE may be written to.
  void readTargets() {
    const bool deletesAll = tokens_.skip(u"delete from");
    for (bool isName = deletesAll; !tokens_.atEnd() && !tokens_.isNextAny({u"set", u"where"});) {
      if (tokens_.skipAny({u"low_priority", u"ignore", u"quick"})) continue;
      if (tokens_.skipAny({u"update", u"from", u"join", u"using", u"table", u","})) {
        isName = true;
      } else if (std::exchange(isName, false) && !tokens_.isNext(u"(")) {
        found_.push_back({Kind::ChangesRows, readName()});
      } else {
        tokens_.skipGroup();
      }
    }
  }

  void readCreate(bool replaces) {
    const bool isConditional = readCondition();
    Statement create{Kind::Create, readName()};
    create.isConditional = isConditional;
    if (replaces) found_.push_back({Kind::Drop, create.table});
    if (tokens_.skipAny({u"like", u"( like"})) {
      create.kind = Kind::CreateLike;
      create.other = readName();
    } else {
      readTableBody(tokens_, create.definition);
    }
    found_.push_back(std::move(create));
  }

  void readRenames() {
    do {
      Statement rename{Kind::Rename, readName()};
      while (!tokens_.atEnd() && !tokens_.skip(u"to")) tokens_.take();
      rename.other = readName();
      found_.push_back(std::move(rename));
    } while (tokens_.skip(u","));
  }

  void readAlter() {
    Statement alter{Kind::Alter, readName()};
    while (!tokens_.atEnd() && !tokens_.isNext(u";")) {
      readClause(alter);
      while (!tokens_.atItemEnd()) {
        if (!readCharset(tokens_, alter.definition.charset)) tokens_.skipGroup();
      }
      tokens_.skipAny({u",", u")"});
    }
    found_.insert(found_.begin(), std::move(alter));
  }

  void readClause(Statement& alter) {
    using enum ColumnChange::Kind;
    if (tokens_.skipAny({u"drop partition", u"truncate partition", u"discard", u"import", u"convert partition",
                         u"convert table"})) {
      found_.push_back({Kind::MovesRows, alter.table});
    } else if (tokens_.skip(u"exchange partition")) {
      while (!tokens_.atEnd() && !tokens_.skip(u"with table")) tokens_.take();
      found_.push_back({Kind::MovesRows, alter.table});
      found_.push_back({Kind::MovesRows, readName()});
    } else if (tokens_.skip(u"convert to")) {
      alter.convertsText = true;
    } else if (tokens_.skipAny({u"add partition", u"add system versioning", u"rename index", u"rename key",
                                u"alter index", u"alter check", u"alter constraint", u"drop index", u"drop key",
                                u"drop primary", u"drop foreign", u"drop check", u"drop constraint",
                                u"drop system versioning", u"drop period for"})) {
      return;
    } else if (tokens_.skip(u"add")) {
      readAdditions(alter);
    } else if (tokens_.skipAny({u"drop column", u"drop"})) {
      beginChange(alter, Drop);
    } else if (tokens_.skipAny({u"modify column", u"modify"})) {
      ColumnChange& change = beginChange(alter, Redefine);
      change.column = readColumnDefinition(change.name, tokens_);
    } else if (tokens_.skipAny({u"change column", u"change"})) {
      ColumnChange& change = beginChange(alter, Redefine);
      change.column = readColumnDefinition(tokens_.takeText(), tokens_);
    } else if (tokens_.skip(u"rename column")) {
      ColumnChange& change = beginChange(alter, Rename);
      tokens_.skip(u"to");
      change.column.name = tokens_.takeText();
    } else if (tokens_.skipAny({u"rename to", u"rename as", u"rename"})) {
      found_.push_back({Kind::Rename, alter.table, readName()});
    } else if (tokens_.skipAny({u"alter column", u"alter"})) {
      ColumnDefinition& column = beginChange(alter, SetDefault).column;
      column.defaultKind = ColumnDefinition::Default::Implicit;
      if (tokens_.skip(u"set default")) return readDefault(tokens_, column);
      if (!tokens_.skip(u"drop default")) alter.changes.pop_back();
    }
  }

  ColumnChange& beginChange(Statement& alter, ColumnChange::Kind kind) {
    const bool isConditional = readCondition();
    const std::string name = tokens_.takeText();
    return alter.changes.emplace_back(ColumnChange{kind, name, {name}, isConditional});
  }

  void readAdditions(Statement& alter) {
    tokens_.skip(u"column");
    const bool isConditional = readCondition();
    const bool isList = tokens_.skip(u"(");
    do {
      if (readConstraint(tokens_, alter.definition)) continue;
      ColumnChange& change = beginChange(alter, ColumnChange::Kind::Add);
      change.isConditional = isConditional;
      change.column = readColumnDefinition(change.name, tokens_);
    } while (isList && tokens_.take() == u",");
  }

  SqlTokens tokens_;
  std::string database_;
  std::vector<Statement> found_;
};

}  // namespace

QString TableName::text() const { return database.empty() ? toText(table) : toText(database + '.' + table); }

std::weak_ordering TableName::operator<=>(const TableName& other) const {
  const auto compare = [](const std::string& a, const std::string& b) {
    return QByteArrayView(a).compare(b, Qt::CaseInsensitive);
  };
  const int order = compare(database, other.database);
  return (order != 0 ? order : compare(table, other.table)) <=> 0;
}

std::vector<Statement> parseStatement(const QString& sql, const std::string& database) {
  // Only the start of a long INSERT matters.
  constexpr qsizetype enough = 2048;
  if (sql.size() > enough) {
    std::vector<Statement> start = StatementParser(sql.left(enough), database).parse();
    if (!start.empty() && start.front().kind == Kind::ChangesRows) return start;
  }
  return StatementParser(sql, database).parse();
}

}  // namespace zl
