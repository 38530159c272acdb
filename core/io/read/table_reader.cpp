#include "core/io/read/table_reader.h"

#include <QFileInfo>
#include <numeric>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/io/log/binlog/binlog_source.h"
#include "core/io/read/formats.h"
#include "core/io/read/header_finder.h"

namespace zl {
namespace {

constexpr QByteArrayView sqliteMark("SQLite format 3\0", 16);
constexpr QByteArrayView zipMark = "PK\x03\x04";

/// Of a database's tables or a workbook's sheets.
QStringList namesIn(QFile& file, bool withNotes = false) {
  if (file.peek(16) == sqliteMark) return sqliteTables(file.fileName());
  return file.peek(4) == zipMark ? workbookSheets(file.fileName(), withNotes) : QStringList();
}

QString chooseName(const QString& path, QFile& file) {
  const QString wanted = path.mid(file.fileName().size() + 1);
  const QStringList names = namesIn(file, !wanted.isEmpty());
  for (const QString& name : names) {
    if (wanted.isEmpty() ? names.size() == 1 : name.compare(wanted, Qt::CaseInsensitive) == 0) return name;
  }
  if (names.isEmpty()) throw UserError(file.fileName(), 0, say("there is no table in this file."));
  throw UserError(
      file.fileName(), 0,
      say("it has the tables %1. Name one, as in %2#%3.", names.join(", "), file.fileName(), names.front()));
}

std::unique_ptr<TableReader> openText(std::unique_ptr<QFile> file, const ReadOptions& options) {
  TextBlocks text(TextStream(std::move(file), options.text.encoding));
  if (const std::size_t first = text.head().find_first_not_of("[ \t\r\n");
      text.head().starts_with('[') && first != std::string_view::npos && text.head()[first] == '{')
    throw UserError(text.stream().path(), 1,
                    say("this is one JSON array. Write one object to a line, as jq -c '.[]' does."));
  if (looksLikeBinlog(text.head()))
    throw UserError(text.stream().path(), 0,
                    say("this is a binary log. Give it with --changes, as a file or a folder of such logs."));
  if (text.head().substr(0, 1000).find("@@SESSION.PSEUDO_") != std::string_view::npos)
    throw UserError(text.stream().path(), 1, say("this is what mysqlbinlog prints. Give the binary log itself."));
  if (text.head().starts_with("┌"))
    throw UserError(text.stream().path(), 1,
                    say("a table drawn like this may have values cut short. Print it as CSV, with .mode csv."));
  if (!options.text.delimiter && looksLikeJsonLines(text.head())) return openJsonLines(std::move(text));
  if (!options.text.delimiter && looksBoxed(text.head())) return openBoxed(std::move(text), options);
  return openDelimited(std::move(text), options);
}

}  // namespace

void TableReader::read(Progress& progress, const std::function<void(RowBlock&, std::size_t)>& parse,
                       const std::function<void(std::size_t)>& collect) {
  struct alignas(64) Slot {
    RowBlock block;
    Portion portion;
  };
  std::vector<Slot> slots(pipelineSlots());
  runPipeline(
      [&](std::size_t slot) {
        progress.report(static_cast<std::size_t>((shareTaken_ = shareRead()) * 1000), 1000);
        slots[slot].portion = next(slots[slot].block);
        return slots[slot].portion != nullptr;
      },
      [&](std::size_t slot) {
        std::exchange(slots[slot].portion, nullptr)([&](RowBlock& block) {
          progress.stopIfCancelled();
          parse(block, slot);
        });
      },
      collect);
  finish();
}

std::vector<std::string> TableReader::firstRows(std::size_t count) {
  Columns all(layout_.columns.size());
  std::iota(all.begin(), all.end(), 0);
  const Projection projection(all);
  std::vector<std::string> images;
  const Parse keep = [&](RowBlock& rows) {
    for (const RowBlock::Row row : rows.rows()) {
      ByteSink image;
      rows.appendImage(row, projection, image);
      images.emplace_back(image.view());
      if (images.size() == count) throw Cancelled();
    }
  };
  RowBlock block;
  try {
    while (const Portion portion = next(block)) portion(keep);
  } catch (const Cancelled&) {
    return images;
  }
  return images;
}

void TableReader::addToPreview(RowBlock& block) {
  constexpr std::size_t most = 100;
  for (const RowBlock::Row row : block.rows().first(std::min(most, block.rows().size()))) {
    Names& cells = layout_.preview.emplace_back();
    for (std::size_t column = 0; column < layout_.columns.size(); ++column)
      cells.emplace_back(block.value(row, column));
  }
}

std::unique_ptr<TableReader> openFile(const QString& path, const ReadOptions& options) {
  std::unique_ptr<QFile> file = openInput(fileOf(path));
  const QByteArray mark = file->peek(16);
  if (mark == sqliteMark) return openSqlite(path, file->fileName(), chooseName(path, *file));
  if (mark.startsWith(zipMark)) return openWorkbook(path, file->fileName(), chooseName(path, *file), options);
  if (file->fileName() != path)
    throw UserError(file->fileName(), 0, say("only a database or a workbook has named tables."));
  if (mark.startsWith("PAR1") && (mark.size() < 5 || mark[4] < ' '))
    return openColumnar(path, Columnar::Parquet, options);
  if (mark.startsWith("ORC") && std::ranges::any_of(mark, [](char byte) { return byte >= 0 && byte < '\t'; }))
    return openColumnar(path, Columnar::Orc, options);
  if (mark.startsWith("\xD0\xCF\x11\xE0"))
    throw UserError(path, 0, say("this is an old .xls or a locked workbook. Save it as .xlsx, with no password."));
  return openText(std::move(file), options);
}

std::unique_ptr<TableReader> openTable(const QString& path, const ReadOptions& options) {
  if (QFileInfo(path).isDir() || takesColumnsFromPath(path, options)) return openFolder(path, options);
  std::unique_ptr<TableReader> reader = openFile(path, options);
  adoptDeclaredTypes(reader->layout(), options);
  return reader;
}

QStringList tablesIn(const QString& path) {
  QStringList names = QFileInfo(path).isFile() ? namesIn(*openInput(path)) : QStringList();
  if (names.size() < 2) return {path};
  for (QString& name : names) name.prepend(path + u'#');
  return names;
}

QString fileOf(const QString& path) {
  if (!path.contains(u'#') || QFileInfo::exists(path)) return path;
  for (qsizetype mark = 0; (mark = path.indexOf(u'#', mark + 1)) > 0;) {
    if (QFileInfo(path.left(mark)).isFile()) return path.left(mark);
  }
  return path;
}

}  // namespace zl
