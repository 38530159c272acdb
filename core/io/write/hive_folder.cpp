#include "core/io/write/hive_folder.h"

#include <absl/container/node_hash_map.h>

#include <QDirIterator>
#include <shared_mutex>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/partition_path.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

constexpr std::string_view exportMark = "-- Written by ZipperLab.\n";
constexpr QStringView partName = u"part-00000";

bool isEarlierExport(const QDir& folder) {
  QFile schema(folder.filePath(folderSchemaFile.toString()));
  if (!schema.open(QIODevice::ReadOnly) || schema.readLine().toStdString() != exportMark) return false;
  for (QDirIterator files(folder.path(), QDir::Files | QDir::Hidden | QDir::System, QDirIterator::Subdirectories);
       files.hasNext();) {
    const QFileInfo file = files.nextFileInfo();
    if (file.fileName() != folderSchemaFile && file.baseName() != partName) return false;
  }
  return true;
}

QString checkedTarget(const QString& path, const QStringList& inputs) {
  if (path.isEmpty()) throw UserError(say("A Hive folder needs a name. Give it with -o."));
  refuseIfInput(path, inputs);
  const QFileInfo target(QDir::cleanPath(path));
  const QDir folder(target.filePath());
  const bool isEmpty = folder.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
  if (target.exists() && !(target.isDir() && (isEmpty || isEarlierExport(folder))))
    throw UserError(path, 0,
                    say("this exists and is not an earlier export, so it is left alone. Choose another name."));
  return target.exists() ? target.canonicalFilePath() : target.absoluteFilePath();
}

std::string createTable(const RowStream& rows, std::optional<Columnar> format) {
  const auto list = [&](std::size_t first, std::size_t end) {
    std::string text;
    for (std::size_t column = first; column < end; ++column) {
      text += (column == first ? "(\n  `" : ",\n  `") + toText(rows.columns[column]).replace("`", "``").toStdString() +
              "` " + hiveName(rows.types[column]);
    }
    return text + ")\n";
  };
  const std::size_t data = rows.columns.size() - rows.partitionColumns;
  std::string sql = std::string(exportMark) + "CREATE EXTERNAL TABLE " + rows.name + ' ' + list(0, data);
  if (rows.partitionColumns > 0) sql += "PARTITIONED BY " + list(data, rows.columns.size());
  return sql + "STORED AS " + (!format ? "TEXTFILE" : (format == Columnar::Parquet ? "PARQUET" : "ORC")) + ";\n";
}

/// One partition's rows, without its own columns, in pieces of whole rows.
struct Partitioned {
  std::vector<ByteSink> pieces;
  std::vector<std::size_t> rowCounts;

  void add(std::string_view fields) {
    constexpr std::size_t pieceSize = 1 << 18;
    if (pieces.empty() || pieces.back().size() + fields.size() >= pieceSize) {
      pieces.emplace_back().pad(pieces.size() > 1 ? pieceSize : 0);
      rowCounts.push_back(0);
    }
    pieces.back().append(fields);
    pieces.back().append('\n');
    ++rowCounts.back();
  }
};

RowStream streamOf(const RowStream& whole, const Partitioned& partition) {
  const auto data = static_cast<std::ptrdiff_t>(whole.columns.size() - whole.partitionColumns);
  // A piece counts as many units, so that few of them are rendered at a time.
  constexpr std::size_t unitsPerPiece = 256;
  return {whole.name,
          {whole.columns.begin(), whole.columns.begin() + data},
          {whole.types.begin(), whole.types.begin() + data},
          partition.pieces.size() * unitsPerPiece,
          [&partition](Piece units, ByteSink* lines) {
            std::size_t count = 0;
            for (std::size_t at = pieceCount(units.begin, unitsPerPiece); at < pieceCount(units.end, unitsPerPiece);
                 ++at) {
              count += partition.rowCounts[at];
              if (lines) lines->append(partition.pieces[at].view());
            }
            return count;
          }};
}

}  // namespace

HiveFolder::HiveFolder(const QString& path, const QStringList& inputs)
    : path_(checkedTarget(path, inputs)), drafts_(path_) {}

std::size_t HiveFolder::write(const RowStream& rows, std::optional<Columnar> format, const WriteContext& context) {
  const std::size_t width = rows.columns.size();
  const std::size_t data = width - rows.partitionColumns;
  absl::node_hash_map<std::string, Partitioned> byValues;
  // Rows come in key order, so finding each one's partition is most of the work, and all threads share it.
  std::shared_mutex adding;
  std::vector<std::vector<Partitioned*>> targets(pipelineSlots());
  const auto partitionOf = [&](absl::string_view values, std::shared_lock<std::shared_mutex>& reading) {
    if (const auto known = byValues.find(values); known != byValues.end()) return &known->second;
    reading.unlock();
    std::unique_lock writing(adding);
    Partitioned* added = &byValues[values];
    writing.unlock();
    reading.lock();
    return added;
  };
  const std::size_t written = pumpRows(
      rows, context.progress,
      [&](RenderedRows& some, std::size_t slot) {
        some.split();
        targets[slot].resize(some.count());
        std::shared_lock reading(adding);
        for (std::size_t row = 0; row < some.count(); ++row) {
          const std::string_view values = data < width ? some.fields(row, data, width) : "";
          targets[slot][row] = partitionOf({values.data(), values.size()}, reading);
        }
      },
      [&](RenderedRows& some, std::size_t slot) {
        for (std::size_t row = 0; row < some.count(); ++row) targets[slot][row]->add(some.fields(row, 0, data));
      });

  const QDir draft(drafts_.filePath("new"));
  std::map<QString, const Partitioned*> folders;
  for (const auto& [values, partition] : byValues) {
    QStringList levels{draft.path()};
    for (const Value& value : decodeAll(values, rows.partitionColumns))
      levels << partitionFolderName({rows.columns[data + levels.size() - 1], value});
    if (!folders.emplace(levels.join(u'/'), &partition).second)
      throw UserError(path_, 0,
                      say("NULL and empty values would share the folder %1. Write a single file.", levels.back()));
  }
  const auto create = [&](const QString& folder, const QString& name) {
    if (!QDir().mkpath(folder)) throw UserError(path_, 0, cannotBeWritten(say("a folder could not be made")));
    return OutputFile::draft(folder + u'/' + name, path_);
  };
  OutputFile schema = create(draft.path(), folderSchemaFile.toString());
  schema.write(createTable(rows, format));
  schema.commit();

  const std::vector<std::pair<QString, const Partitioned*>> list(folders.begin(), folders.end());
  const QString extension = !format ? "" : (format == Columnar::Parquet ? ".parquet" : ".orc");
  std::atomic<std::size_t> done = 0;
  forEachPiece(list.size(), 1, [&](Piece piece) {
    context.progress.report(done++, list.size());
    Progress quiet(context.progress);
    const WriteContext inner{context.nullMarker, context.zone, quiet};
    OutputFile file = create(list[piece.number].first, partName.toString() + extension);
    const RowStream part = streamOf(rows, *list[piece.number].second);
    format ? writeColumnar(part, *format, file, inner) : writeHiveText(part, file, inner);
    file.commit();
  });
  publish();
  return written;
}

void HiveFolder::publish() {
  const QString old = drafts_.filePath("old");
  const bool replaces = QFileInfo::exists(path_);
  if (!replaces || QDir().rename(path_, old)) {
    if (QDir().rename(drafts_.filePath("new"), path_)) return;
    if (replaces) QDir().rename(old, path_);
  }
  throw UserError(path_, 0, cannotBeWritten(say("the finished folder could not be moved there")));
}

}  // namespace zl
