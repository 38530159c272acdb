#include <sqlite3.h>

#include <QFileInfo>

#include "core/base/words.h"
#include "core/io/read/formats.h"
#include "core/io/sqlite.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

using Kind = ColumnType::Kind;

/// SQLite keeps every integer in 64 bits and every real number as a double, and enforces nothing else.
ColumnType typeOf(const char* declaration) {
  const std::string_view name = declaration ? declaration : "";
  const ColumnType type = typeNamed(name);
  if (type.kind == Kind::Integer) return {Kind::Integer, 64};
  if (type.kind == Kind::Float) return {Kind::Double};
  if (type.kind == Kind::Timestamp) return {Kind::Timestamp, 0, 6};
  return type.kind == Kind::Decimal && !name.ends_with(')') ? ColumnType() : type;
}

class SqliteReader : public TableReader {
 public:
  SqliteReader(const QString& path, const QString& file, const QString& table)
      : database_(file, SqliteFile::Mode::Read, path),
        query_(database_.prepare("SELECT * FROM " + SqliteFile::name(table.toStdString()))),
        fileSize_(static_cast<std::size_t>(QFileInfo(file).size())) {
    Names names;
    for (int column = 0; column < sqlite3_column_count(query_.get()); ++column)
      names.emplace_back(sqlite3_column_name(query_.get(), column));
    layout().path = path;
    layout().format = say("SQLite");
    layout().name(std::move(names));
    for (int column = 0; ColumnType & type : layout().types)
      type = typeOf(sqlite3_column_decltype(query_.get(), column++));
    types_ = layout().types;

    RowBlock first;
    fill(first);
    addToPreview(first);
    sqlite3_reset(query_.get());
    rowsRead_ = 0;
    bytesRead_ = 0;
    isAtEnd_ = false;
  }

  std::size_t textSize() const override { return fileSize_; }
  std::uint32_t linesRead() const override { return rowsRead_; }
  double shareRead() const override { return static_cast<double>(bytesRead_) / static_cast<double>(fileSize_); }

  Portion next(RowBlock& block) override {
    if (isAtEnd_) return nullptr;
    fill(block);
    return [&block](const Parse& parse) { parse(block); };
  }

 private:
  void fill(RowBlock& block) {
    constexpr std::size_t blockSize = 1 << 18;
    block.begin(layout());
    while (block.cell().size() < blockSize && !isAtEnd_) {
      isAtEnd_ = !database_.step(query_);
      if (isAtEnd_) break;
      for (std::size_t column = 0; column < layout().ownColumns(); ++column) {
        append(sqlite3_column_value(query_.get(), static_cast<int>(column)), types_[column], block.cell());
        block.endCell();
      }
      block.endRow(++rowsRead_);
    }
    bytesRead_ += block.cell().size();
    block.end();
  }

  static void append(sqlite3_value* value, ColumnType type, ByteSink& out) {
    const int storage = sqlite3_value_type(value);
    if (storage == SQLITE_NULL) return out.append(nullField);
    if (storage == SQLITE_TEXT || storage == SQLITE_BLOB) {
      const auto* data = static_cast<const char*>(sqlite3_value_blob(value));
      const std::string_view bytes(data, static_cast<std::size_t>(sqlite3_value_bytes(value)));
      return storage == SQLITE_TEXT ? appendField(out, bytes) : appendBinary(out, bytes);
    }
    const std::size_t before = out.size();
    if (storage == SQLITE_INTEGER) appendInteger(out, sqlite3_value_int64(value), {Kind::Integer, 64});
    if (storage == SQLITE_FLOAT) appendReal(out, sqlite3_value_double(value), {Kind::Double});
    if (type.kind != Kind::Boolean && type.kind != Kind::Decimal) return;
    const std::string number(out.view().substr(before));
    if (appendRespelled(out, number, type)) out.erase(before, number.size());
  }

  SqliteFile database_;
  SqliteFile::Statement query_;
  ColumnTypes types_;
  std::size_t fileSize_;
  std::size_t bytesRead_ = 0;
  std::uint32_t rowsRead_ = 0;
  bool isAtEnd_ = false;
};

}  // namespace

QStringList sqliteTables(const QString& file) { return SqliteFile(file, SqliteFile::Mode::Read, file).tables(); }

std::unique_ptr<TableReader> openSqlite(const QString& path, const QString& file, const QString& table) {
  return std::make_unique<SqliteReader>(path, file, table);
}

}  // namespace zl
