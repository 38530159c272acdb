#include "core/sql/console/console.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include "core/base/words.h"
#include "core/io/sqlite.h"
#include "core/sql/console/virtual_table.h"
#include "core/sql/job_sql.h"

namespace zl {
namespace {

constexpr std::size_t largestResult = std::size_t{2} << 30;

int authorize(void* /*unused*/, int action, const char* /*first*/, const char* second, const char* /*database*/,
              const char* /*trigger*/) {
  if (action == SQLITE_FUNCTION)
    return std::string_view(second) == "load_extension" || std::string_view(second) == "fts3_tokenizer" ? SQLITE_DENY
                                                                                                        : SQLITE_OK;
  return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE ? SQLITE_OK : SQLITE_DENY;
}

class Connection {
 public:
  Connection(const std::vector<std::unique_ptr<ConsoleTable>>& tables, Progress& progress) : progress_(&progress) {
    sqlite3* opened = nullptr;
    sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    database_.reset(opened);
    sqlite3_exec(opened, "PRAGMA temp_store = MEMORY", nullptr, nullptr, nullptr);
    addTables(opened, tables);
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_set_authorizer(opened, authorize, nullptr);
    constexpr int instructions = 10'000;
    sqlite3_progress_handler(
        opened, instructions, [](void* watched) { return static_cast<Progress*>(watched)->cancelled() ? 1 : 0; },
        &progress);
  }

  void run(const QString& sql, QueryResult& result) const {
    const QByteArray text = sql.toUtf8();
    const char* rest = text.constData();
    const Statement query = prepare(text, rest);
    if (!query) throw QueryError(say("There is no query."), -1);
    if (const char* second = rest; prepare(text, rest))
      throw QueryError(say("Run one query at a time."), QString::fromUtf8(text.left(second - text.constData())).size());
    if (sqlite3_stmt_readonly(query.get()) == 0) throw QueryError(onlySelect(), 0);
    const int width = sqlite3_column_count(query.get());
    for (int column = 0; column < width; ++column)
      result.columns.push_back(unusedName(sqlite3_column_name(query.get(), column), result.columns));
    int status = SQLITE_OK;
    while ((status = sqlite3_step(query.get())) == SQLITE_ROW) {
      for (int column = 0; column < width; ++column) {
        if (column > 0) result.images.append(',');
        appendColumn(query.get(), column, result.images);
      }
      result.ends.push_back(result.images.size());
      if (result.images.size() + result.ends.size() * sizeof(std::size_t) > largestResult)
        throw QueryError(say("The result is over 2 GB. Add a WHERE or a LIMIT."), -1);
    }
    if (status != SQLITE_DONE) fail(status, -1);
  }

 private:
  using Statement = SqliteFile::Statement;

  static QString onlySelect() { return say("Only SELECT runs here: the tables cannot be changed."); }

  static void appendColumn(sqlite3_stmt* query, int column, ByteSink& out) {
    const int type = sqlite3_column_type(query, column);
    if (type == SQLITE_NULL) return out.append(nullField);
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(query, column));
    const std::string_view bytes(text, static_cast<std::size_t>(sqlite3_column_bytes(query, column)));
    type == SQLITE_BLOB ? out.append(QByteArray(text, std::ssize(bytes)).toBase64().toStdString())
                        : appendField(out, bytes);
  }

  Statement prepare(const QByteArray& text, const char*& rest) const {
    const qsizetype before = rest - text.constData();
    sqlite3_stmt* statement = nullptr;
    if (const int status = sqlite3_prepare_v2(database_.get(), rest, -1, &statement, &rest); status != SQLITE_OK) {
      const int offset = sqlite3_error_offset(database_.get());
      fail(status, offset < 0 ? -1 : QString::fromUtf8(text.left(before + offset)).size());
    }
    return {statement, sqlite3_finalize};
  }

  [[noreturn]] void fail(int status, qsizetype position) const {
    progress_->stopIfCancelled();
    const QString message = QString::fromUtf8(sqlite3_errmsg(database_.get()));
    const bool isRefused = status == SQLITE_AUTH || message.endsWith(u"may not be modified");
    throw QueryError(isRefused ? onlySelect() : message, position);
  }

  Progress* progress_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

}  // namespace

QueryResult runQuery(const Workspace& workspace, StepIndex cursor, const QString& sql, Progress& progress) {
  QueryResult result;
  const auto tables = consoleTables(workspace, cursor, result.partitions, progress);
  Connection(tables, progress).run(sql, result);
  return result;
}

RowStream streamOf(std::shared_ptr<const QueryResult> result) {
  RowStream stream{"result", result->columns, ColumnTypes(result->columns.size()), result->ends.size()};
  stream.render = [result = std::move(result)](Piece rows, ByteSink* lines) {
    for (std::size_t row = rows.begin; lines && row < rows.end; ++row) {
      lines->append(result->row(row));
      lines->append('\n');
    }
    return rows.end - rows.begin;
  };
  return stream;
}

std::vector<ReadyQuery> readyQueries(const Dataset& dataset, Day asOf) {
  const Conventions& conventions = dataset.conventions;
  const auto name = [](const std::string& column) { return toText(hiveDialect().name(column)); };
  const auto literal = [](const Value& value) { return toText(sqliteDialect().literal(value)); };
  const QString start = name(conventions.startColumn);
  const QString end = name(conventions.endColumn);
  QStringList keys;
  for (const std::size_t column : dataset.schema.key) keys << name(dataset.schema.names[column]);
  const QString key = keys.join(", ");
  const QString day = literal(conventions.spell(conventions.isInstant() ? Moment::endOf(asOf) : Moment(asOf)));
  const QString open =
      conventions.markers.front() ? end + " = " + literal(conventions.markers.front()) : end + " IS NULL";
  const QString later =
      QStringLiteral("%1 %2 %3").arg(end, conventions.endDate == EndDate::Exclusive ? ">" : ">=", day);
  const QString valid = QStringLiteral("%1 <= %2 AND %3")
                            .arg(start, day, conventions.markers.front() ? later : u'(' + later + " OR " + open + u')');
  const Names log = JobSql(dataset, sqliteDialect()).logColumns();
  return {
      {say("The table as of %1", asOf), "SELECT * FROM user_link\nWHERE " + valid},
      {say("Rows and ids as of %1", asOf),
       QStringLiteral("SELECT count(*) AS row_count, count(DISTINCT %1) AS ids\nFROM user_link\nWHERE %2")
           .arg(keys.join(" || ',' || "), valid)},
      {say("Ids that are open twice"),
       QStringLiteral("SELECT %1, count(*) AS open_rows\nFROM user_link WHERE %2\nGROUP BY %1 HAVING count(*) > 1")
           .arg(key, open)},
      {say("Rows by start and end"),
       QStringLiteral("SELECT %1, %2, count(*) AS row_count\nFROM user_link GROUP BY 1, 2").arg(start, end)},
      {say("Changes by day and type"),
       QStringLiteral("SELECT %1, %2, count(*) AS changes\nFROM user_binlog GROUP BY 1, 2")
           .arg(name(log[0]), name(log[1]))},
      {say("What is staged"), "SELECT * FROM user_link_tmp"},
      {say("The findings"), "SELECT * FROM findings"},
  };
}

}  // namespace zl
