#include "core/modelling/query_bench.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <QElapsedTimer>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/typed_text.h"

namespace zl {

QueryBench::QueryBench(const QString& path, Progress& progress)
    : file_(path, SqliteFile::Mode::Create, path), progress_(&progress) {
  progress.begin(say("Measuring in SQLite"));
  file_.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN");
  file_.stopWhenCancelled(progress);
}

SqliteFile::Statement QueryBench::create(const std::string& name, char letter, std::size_t count, const char* lastTwo) {
  std::string columns;
  std::string marks;
  for (std::size_t column = 0; column < count; ++column) {
    columns += fmt::format("{}{} TEXT, ", letter, column);
    marks += "?, ";
  }
  run(fmt::format("CREATE TABLE \"{}\" ({}{})", name, columns, lastTwo));
  return file_.prepare(fmt::format("INSERT INTO \"{}\" VALUES ({}?, ?)", name, marks));
}

void QueryBench::insert(const SqliteFile::Statement& statement, std::span<const Field> fields, std::int64_t first,
                        std::int64_t second) const {
  progress_->stopIfCancelled();
  int place = 0;
  for (const Field field : fields)
    sqlite3_bind_text(statement.get(), ++place, field == nullField ? nullptr : field.data(),
                      static_cast<int>(field.size()), nullptr);
  sqlite3_bind_int64(statement.get(), ++place, first);
  sqlite3_bind_int64(statement.get(), ++place, second);
  file_.step(statement);
  sqlite3_reset(statement.get());
}

void QueryBench::load(const std::string& name, const Relation& table) {
  const SqliteFile::Statement statement = create(name, 'c', table.schema().size(), "begin INTEGER, finish INTEGER");
  std::vector<Field> fields(table.schema().size());
  for (const Version& row : table.rows()) {
    for (FieldReader reader(row.image()); Field & field : fields) field = reader.next();
    insert(statement, fields, row.interval.start.micros(), row.interval.end.micros());
  }
}

QueryBench::KeyBytes QueryBench::loadFacts(const std::string& name, const RowStream& rows, const Facts& facts) {
  const SqliteFile::Statement statement = create(name, 'k', facts.key.size(), "moment INTEGER, sk INTEGER");
  KeyBytes bytes;
  std::vector<Field> key(facts.key.size());
  ZoneClock clock(facts.zone);
  const auto take = [&](RenderedRows& some, std::size_t) {
    for (std::size_t row = 0; row < some.count(); ++row) {
      for (std::size_t part = 0; part < key.size(); ++part)
        bytes.natural += (key[part] = some.field(row, facts.key[part])).size() + 1;
      const Field surrogate = some.field(row, rows.columns.size() - 1);
      bytes.surrogate += surrogate.size() + 1;
      const ParsedTime time =
          parseTime(facts.date ? some.field(row, *facts.date) : Field(), facts.dateOrder).value_or(ParsedTime());
      insert(statement, key, momentOfFact(time, clock).micros(),
             parseInteger(surrogate, rows.types.back()).value_or(0));
    }
  };
  pumpRows(rows, *progress_, [](RenderedRows& some, std::size_t) { some.split(); }, take);
  return bytes;
}

void QueryBench::index(const std::string& table, const std::string& columns) const {
  run(fmt::format("CREATE INDEX \"{0} index\" ON \"{0}\" ({1})", table, columns));
}

double QueryBench::millisecondsOf(const std::string& sql) const {
  const SqliteFile::Statement query = file_.prepare(sql);
  double least = HUGE_VAL;
  QElapsedTimer all;
  all.start();
  for (int runs = 0; runs < 200 && all.elapsed() < 300; ++runs) {
    const qint64 before = all.nsecsElapsed();
    while (file_.step(query)) continue;
    sqlite3_reset(query.get());
    least = std::min(least, static_cast<double>(all.nsecsElapsed() - before) / 1e6);
  }
  return least;
}

}  // namespace zl
