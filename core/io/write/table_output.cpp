#include "core/io/write/table_output.h"

#include <QFileInfo>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/columnar/load_plugin.h"
#include "core/io/read/table_reader.h"

namespace zl {
namespace {

std::optional<Columnar> columnarOf(Format format) {
  if (format == Format::Parquet || format == Format::HiveParquet) return Columnar::Parquet;
  return format == Format::Orc || format == Format::HiveOrc ? std::optional(Columnar::Orc) : std::nullopt;
}

}  // namespace

std::span<const FormatInfo> allFormats() {
  static const std::array formats{
      FormatInfo{Format::Csv, "csv", QT_TRID_NOOP("CSV"), {"csv"}},
      FormatInfo{Format::Tsv, "tsv", QT_TRID_NOOP("Tab-separated text"), {"tsv"}},
      FormatInfo{Format::JsonLines, "jsonl", QT_TRID_NOOP("JSON Lines"), {"jsonl", "ndjson"}},
      FormatInfo{Format::Parquet, "parquet", QT_TRID_NOOP("Parquet"), {"parquet"}},
      FormatInfo{Format::Orc, "orc", QT_TRID_NOOP("ORC"), {"orc"}},
      FormatInfo{Format::Sqlite, "sqlite", QT_TRID_NOOP("SQLite database"), {"sqlite", "db", "sqlite3"}},
      FormatInfo{Format::Workbook, "xlsx", QT_TRID_NOOP("Excel workbook"), {"xlsx"}},
      FormatInfo{Format::HiveParquet, "hive", QT_TRID_NOOP("Hive folder of Parquet"), {}},
      FormatInfo{Format::HiveOrc, "hive-orc", QT_TRID_NOOP("Hive folder of ORC"), {}},
      FormatInfo{Format::HiveText, "hive-text", QT_TRID_NOOP("Hive folder of text"), {}}};
  return formats;
}

std::optional<Format> formatOfPath(const QString& path) {
  if (path.endsWith(u'/')) return Format::HiveParquet;
  for (const FormatInfo& info : allFormats()) {
    if (info.extensions.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) return info.format;
  }
  return std::nullopt;
}

Format chooseFormat(const QString& path, const std::optional<QString>& name) {
  QStringList names;
  for (const FormatInfo& info : allFormats()) {
    if (name && name->compare(QLatin1String(info.name), Qt::CaseInsensitive) == 0) return info.format;
    names << QLatin1String(info.name);
  }
  if (name)
    throw UserError(say("--format: %1 is not known. Choose from: %2.", cited(name->toStdString()), names.join(", ")));
  if (QStringList{"xls", "json", "gz", "zip", "avro"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
    throw UserError(
        path, 0, say("this format cannot be written. End the name otherwise, or give --format: %1.", names.join(", ")));
  return formatOfPath(path).value_or(Format::Csv);
}

TableOutput::TableOutput(const QString& path, Format format, const QStringList& inputs) : format_(format) {
  if (columnarOf(format)) columnarPlugin(path);
  if (isFolder()) {
    folder_.emplace(path, inputs);
    return;
  }
  file_.emplace(path, inputs);
  if ((format == Format::Sqlite || format == Format::Workbook) && !path.isEmpty() && tablesIn(path).size() > 1)
    throw UserError(path, 0, say("this file has several tables, which would all be lost. Choose another name."));
}

std::size_t TableOutput::write(const RowStream& rows, const WriteContext& context) {
  context.progress.begin(say("Writing"));
  if (folder_) return folder_->write(rows, columnarOf(format_), context);
  const std::size_t written = writeFile(rows, context);
  file_->commit();
  return written;
}

std::size_t TableOutput::writeFile(const RowStream& rows, const WriteContext& context) {
  if (const std::optional<Columnar> columnar = columnarOf(format_))
    return writeColumnar(rows, *columnar, *file_, context);
  switch (format_) {
    case Format::JsonLines: return writeJsonLines(rows, *file_, context);
    case Format::Sqlite: return writeSqlite(rows, *file_, context);
    case Format::Workbook: return writeWorkbook(rows, *file_, context);
    default: return writeDelimited(rows, format_ == Format::Tsv ? '\t' : ',', *file_, context);
  }
}

}  // namespace zl
