#include <sqlite3.h>

#include "core/io/sqlite.h"
#include "core/io/write/writers.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

/// SQLite turns text into a number wherever a type's name lets it. TEXT in the name keeps a decimal exact.
std::string declarationOf(ColumnType type) {
  if (type.kind == Kind::Decimal) return "DECIMAL_TEXT" + hiveName(type).substr(7);
  if (type.isText() || (type.isUnsigned && type.precision == 64)) return "TEXT";
  return type.kind == Kind::Binary ? "BLOB" : hiveName(type);
}

void bind(sqlite3_stmt* insert, int place, Field field, ColumnType type) {
  if (field == nullField) {
    sqlite3_bind_null(insert, place);
  } else if (const auto truth = type.kind == Kind::Boolean ? parseBoolean(field) : std::nullopt) {
    sqlite3_bind_int(insert, place, *truth ? 1 : 0);
  } else if (const auto bytes = type.kind == Kind::Binary ? parseBinary(field) : std::nullopt) {
    sqlite3_bind_blob64(insert, place, bytes->data(), bytes->size(), SQLITE_TRANSIENT);
  } else if (const auto real = type.kind == Kind::Double && field != "NaN" ? parseReal(field) : std::nullopt) {
    sqlite3_bind_double(insert, place, *real);
  } else if (field.starts_with('"')) {
    const std::string text = decode(field).value_or("");
    sqlite3_bind_text64(insert, place, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  } else {
    sqlite3_bind_text64(insert, place, field.data(), field.size(), SQLITE_STATIC, SQLITE_UTF8);
  }
}

std::size_t fill(const SqliteFile& database, const RowStream& rows, Progress& progress) {
  std::string columns;
  std::string places;
  for (std::size_t column = 0; column < rows.columns.size(); ++column) {
    columns +=
        (column == 0 ? "" : ", ") + SqliteFile::name(rows.columns[column]) + ' ' + declarationOf(rows.types[column]);
    places += column == 0 ? "?" : ", ?";
  }
  const std::string table = SqliteFile::name(rows.name);
  // The file is a draft until it is whole, so it needs no journal.
  database.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; CREATE TABLE " + table + " (" + columns +
               ')');
  const SqliteFile::Statement insert = database.prepare("INSERT INTO " + table + " VALUES (" + places + ')');
  const std::size_t written = pumpRows(
      rows, progress, [](RenderedRows& some, std::size_t) { some.split(); },
      [&](RenderedRows& some, std::size_t) {
        for (std::size_t row = 0; row < some.count(); ++row) {
          for (std::size_t column = 0; column < rows.columns.size(); ++column)
            bind(insert.get(), static_cast<int>(column) + 1, some.field(row, column), rows.types[column]);
          database.step(insert);
          sqlite3_reset(insert.get());
        }
      });
  database.run("COMMIT");
  return written;
}

}  // namespace

std::size_t writeSqlite(const RowStream& rows, OutputFile& out, const WriteContext& context) {
  const DraftFolder drafts(out.path());
  const QString draft = drafts.filePath("table");
  const std::size_t written = fill(SqliteFile(draft, SqliteFile::Mode::Create, out.path()), rows, context.progress);
  out.copy(draft);
  return written;
}

}  // namespace zl
