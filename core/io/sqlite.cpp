#include "core/io/sqlite.h"

#include <sqlite3.h>

#include <QFileInfo>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

SqliteFile::SqliteFile(const QString& path, Mode mode, QString shownPath)
    : database_(nullptr, sqlite3_close), mode_(mode), shownPath_(std::move(shownPath)) {
  sqlite3* opened = nullptr;
  const int access = mode == Mode::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  const int status = sqlite3_open_v2(QFileInfo(path).absoluteFilePath().toUtf8().constData(), &opened,
                                     access | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  check(status);
  // Someone else's file must not run its own SQL here.
  check(sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr));
  check(sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr));
}

void SqliteFile::run(const std::string& sql) const {
  check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

SqliteFile::Statement SqliteFile::prepare(const std::string& sql) const {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(database_.get(), sql.c_str(), -1, &statement, nullptr));
  return {statement, sqlite3_finalize};
}

bool SqliteFile::step(const Statement& statement) const {
  const int status = sqlite3_step(statement.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

std::int64_t SqliteFile::numberFrom(const std::string& sql) const {
  const Statement query = prepare(sql);
  return step(query) ? sqlite3_column_int64(query.get(), 0) : 0;
}

void SqliteFile::stopWhenCancelled(Progress& progress) {
  constexpr int instructions = 100'000;
  sqlite3_progress_handler(
      database_.get(), instructions, [](void* watched) { return static_cast<Progress*>(watched)->cancelled() ? 1 : 0; },
      &progress);
}

QStringList SqliteFile::tables() const {
  const Statement query =
      prepare(R"(SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\')");
  QStringList names;
  while (step(query)) names << QString::fromUtf8(reinterpret_cast<const char*>(sqlite3_column_text(query.get(), 0)));
  return names;
}

std::string SqliteFile::name(std::string_view identifier) {
  return '"' + toText(identifier).replace(u'"', QStringLiteral("\"\"")).toStdString() + '"';
}

void SqliteFile::check(int status) const {
  if (status == SQLITE_OK) return;
  if (status == SQLITE_INTERRUPT) throw Cancelled();
  const std::string_view why = sqlite3_errmsg(database_.get());
  throw UserError(shownPath_, 0,
                  mode_ == Mode::Read ? say("this database cannot be read (%1). Copy or export it again.", why)
                                      : cannotBeWritten(toText(why)));
}

}  // namespace zl
