#include "core/sql/dialect.h"

#include <fmt/format.h>

#include <QStringList>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/conventions.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

std::string enclosed(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char byte : text) result.append(byte == quote ? 2 : 1, byte);
  return result + quote;
}

bool isPlainHiveName(std::string_view name) {
  static const QString reserved = QStringLiteral(
      " all alter and array as authorization between bigint binary boolean both by cache case cast char column commit"
      " conf constraint create cross cube current current_date current_timestamp cursor database date dayofweek decimal"
      " delete describe distinct double drop else end exchange exists extended external extract false fetch float floor"
      " following for foreign from full function grant group grouping having if import in inner insert int integer"
      " intersect interval into is join lateral left less like local macro map more none not null numeric of on only or"
      " order out outer over partialscan partition percent preceding precision preserve primary procedure range reads"
      " reduce references regexp revoke right rlike rollback rollup row rows select set smallint start sync table"
      " tablesample then time timestamp to transform trigger true truncate unbounded union uniquejoin update user using"
      " utc_timestamp values varchar views when where window with ");
  const auto isLetter = [](char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); };
  return !name.empty() && isLetter(name.front()) && std::ranges::all_of(name, [&](char byte) {
    return isLetter(byte) || byte == '_' || (byte >= '0' && byte <= '9');
  }) && !reserved.contains(u' ' + toText(name) + u' ', Qt::CaseInsensitive);
}

class Hive : public Dialect {
 public:
  std::string name(std::string_view identifier) const override {
    return isPlainHiveName(identifier) ? std::string(identifier) : enclosed(identifier, '`');
  }

  std::string text(std::string_view value) const override {
    std::string result = "'";
    for (const char byte : value) {
      // Hive's clients split a script at semicolons and expand ${...}, even inside quotes.
      if (byte == ';' || byte == '$' || (byte >= 0 && byte < ' ')) {
        result += fmt::format("\\{:03o}", static_cast<int>(byte));
      } else {
        result.append(byte == '\'' || byte == '\\' ? "\\" : "") += byte;
      }
    }
    return result + '\'';
  }

  std::string_view sameAs() const override { return "<=>"; }

  std::string clear(const std::string& table) const override { return fmt::format("TRUNCATE TABLE {};", table); }

  std::string overwrite(const SqlTable& table, const std::string& select) const override {
    if (table.partitionColumns.empty()) return fmt::format("INSERT OVERWRITE TABLE {}\n{};", table.name, select);
    return fmt::format("INSERT OVERWRITE TABLE {} PARTITION ({})\n{};", table.name,
                       fmt::join(table.partitionColumns, ", "), select);
  }

  std::string drop(const SqlTable& table, const std::vector<PartitionValues>& partitions) const override {
    std::vector<std::string> specs(partitions.size());
    std::ranges::transform(partitions, specs.begin(),
                           [&](const PartitionValues& partition) { return specOf(table, partition); });
    return fmt::format("ALTER TABLE {} DROP IF EXISTS{}{};", table.name, specs.size() > 1 ? "\n  " : " ",
                       fmt::join(specs, ",\n  "));
  }

  std::string overwriteAll(const SqlTable& table, const std::string& select) const override {
    return "SET spark.sql.sources.partitionOverwriteMode = STATIC;\n" + overwrite(table, select);
  }

  std::string overwriteOne(const SqlTable& table, const PartitionValues& partition, const std::string& select,
                           const std::string& from) const override {
    return fmt::format("INSERT OVERWRITE TABLE {} {}\n{}\n{};", table.name, specOf(table, partition), select, from);
  }

  bool keepsEmptyPartitions() const override { return true; }

  std::string settings(bool withVariables) const override {
    return fmt::format(
        "SET hive.exec.dynamic.partition.mode = nonstrict;\nSET hive.exec.max.dynamic.partitions = 100000;\n"
        "SET hive.exec.max.dynamic.partitions.pernode = 100000;\nSET {} = {};\n"
        "SET spark.sql.sources.partitionOverwriteMode = DYNAMIC;\nSET spark.sql.storeAssignmentPolicy = LEGACY;\n"
        "SET spark.sql.ansi.enabled = false;\n",
        substitutionSetting(), withVariables);
  }

  std::string typeName(ColumnType type) const override {
    return type.kind == ColumnType::Kind::Binary ? "STRING" : toText(hiveName(type)).toUpper().toStdString();
  }

  std::string create(const std::string& table, const std::vector<std::string>& definitions,
                     std::size_t partitionColumns) const override {
    const std::span all(definitions);
    const std::string partitions =
        partitionColumns == 0 ? "" : fmt::format("\nPARTITIONED BY ({})", fmt::join(all.last(partitionColumns), ", "));
    return fmt::format("CREATE TABLE {} (\n  {}){}\nSTORED AS PARQUET;", table,
                       fmt::join(all.first(all.size() - partitionColumns), ",\n  "), partitions);
  }

  std::string require(const std::string& test, const std::string& from) const override {
    return fmt::format("SELECT assert_true({}){}{};", test, from.empty() ? "" : " FROM ", from);
  }

  std::string isSampled(const std::string& key, int oneIn) const override {
    return fmt::format("crc32(CAST({} AS STRING)) % {} = 0", key, oneIn);
  }

 private:
  virtual std::string_view substitutionSetting() const { return "hive.variable.substitute"; }

  std::string specOf(const SqlTable& table, const PartitionValues& partition) const {
    std::vector<std::string> levels;
    for (const Value& value : partition)
      levels.push_back(table.partitionColumns[levels.size()] + " = " +
                       text(value && !value->empty() ? *value : hiveDefaultPartition));
    return fmt::format("PARTITION ({})", fmt::join(levels, ", "));
  }
};

/// Spark runs Hive's statements on Hive's tables.
class Spark : public Hive {
  std::string_view substitutionSetting() const override { return "spark.sql.variable.substitute"; }
};

class Sqlite : public Dialect {
  std::string name(std::string_view identifier) const override { return enclosed(identifier, '`'); }
  std::string text(std::string_view value) const override { return enclosed(value, '\''); }
  std::string_view sameAs() const override { return "IS"; }
  bool keepsEmptyPartitions() const override { return false; }
  std::string settings(bool /*withVariables*/) const override { return {}; }
  std::string typeName(ColumnType type) const override {
    return type.kind == ColumnType::Kind::Integer ? "INTEGER" : "TEXT";
  }
  /// It has no assertion, but a bad JSON path is an error that quotes the path.
  std::string require(const std::string& test, const std::string& from) const override {
    return fmt::format(
        "SELECT json_extract('0', 'this check gave ' || holds) FROM (SELECT {} AS holds{}{}) WHERE NOT holds;", test,
        from.empty() ? "" : " FROM ", from);
  }

  std::string create(const std::string& table, const std::vector<std::string>& definitions,
                     std::size_t /*partitionColumns*/) const override {
    return fmt::format("CREATE TABLE {} (\n  {});", table, fmt::join(definitions, ",\n  "));
  }

  /// It has no hash, so the key's last letters stand in for one.
  std::string isSampled(const std::string& key, int oneIn) const override {
    return fmt::format(
        "(unicode(substr({0}, -1)) + 10 * unicode(substr({0}, -2)) + 100 * unicode(substr({0}, -3))) % {1} = 0", key,
        oneIn);
  }

  std::string overwriteAll(const SqlTable& table, const std::string& select) const override {
    return fmt::format("DELETE FROM {0};\nINSERT INTO {0}\n{1};", table.name, select);
  }

  std::string overwriteOne(const SqlTable& table, const PartitionValues& partition, const std::string& select,
                           const std::string& from) const override {
    return fmt::format("{}\nINSERT INTO {}\n{}, {}\n{};", drop(table, {partition}), table.name, select,
                       fmt::join(table.partitionColumns, ", "), from);
  }

  std::string clear(const std::string& table) const override { return fmt::format("DELETE FROM {};", table); }

  std::string overwrite(const SqlTable& table, const std::string& select) const override {
    if (table.partitionColumns.empty()) return overwriteAll(table, select);
    std::vector<std::string> same;
    for (const std::string& column : table.partitionColumns)
      same.push_back(fmt::format("s.{1} IS {0}.{1}", table.name, column));
    return fmt::format("DELETE FROM {0} WHERE EXISTS (\n  SELECT 1 FROM ({1}) s\n  WHERE {2});\nINSERT INTO {0}\n{1};",
                       table.name, select, fmt::join(same, " AND "));
  }

  std::string drop(const SqlTable& table, const std::vector<PartitionValues>& partitions) const override {
    std::vector<std::string> rows;
    for (const PartitionValues& partition : partitions) {
      std::vector<std::string> values;
      for (const Value& value : partition) values.push_back(literal(value));
      rows.push_back(fmt::format("({})", fmt::join(values, ", ")));
    }
    std::vector<std::string> same;
    for (const std::string& column : table.partitionColumns)
      same.push_back(fmt::format("column{} IS {}", same.size() + 1, column));
    return fmt::format("DELETE FROM {} WHERE EXISTS (\n  SELECT 1 FROM (VALUES {})\n  WHERE {});", table.name,
                       fmt::join(rows, ", "), fmt::join(same, " AND "));
  }
};

}  // namespace

const Dialect& hiveDialect() {
  static const Hive hive;
  return hive;
}

const Dialect& sqliteDialect() {
  static const Sqlite sqlite;
  return sqlite;
}

const Dialect& dialectNamed(const std::optional<QString>& name) {
  static const Spark spark;
  const QString word = name.value_or("hive").toLower();
  if (word == u"spark") return spark;
  if (word != u"hive" && word != u"sqlite") throw UserError(say("--dialect: give hive, spark or sqlite."));
  return word == u"hive" ? hiveDialect() : sqliteDialect();
}

std::string Dialect::tableName(std::string_view text) const {
  std::vector<std::string> parts;
  for (const QString& part : toText(text).split(u'.')) {
    if (part.trimmed().isEmpty()) throw UserError(say("%1 is not the name of a table.", cited(text)));
    // SQLite has reserved words of its own, but none with an underscore in it.
    const std::string plain = part.toStdString();
    parts.push_back(isPlainHiveName(plain) && part.contains(u'_') ? plain : name(plain));
  }
  return fmt::format("{}", fmt::join(parts, "."));
}

std::string comment(const char* sentence) {
  return "-- " + say(sentence).replace(u'\n', QStringLiteral("\n-- ")).toStdString();
}

}  // namespace zl
