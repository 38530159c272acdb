#include "core/io/read/folder_listing.h"

#include <QDir>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/partition_path.h"
#include "core/io/read/formats.h"

namespace zl {
namespace {

std::vector<FolderValue> valuesAbove(const QString& path, const ReadOptions& options) {
  std::vector<FolderValue> values;
  if (!options.readsFoldersAbove) return values;
  QStringList steps = QDir::cleanPath(QFileInfo(path).absoluteFilePath()).split(u'/');
  if (!QFileInfo(path).isDir()) steps.removeLast();
  while (const std::optional<FolderValue> level =
             steps.isEmpty() ? std::nullopt : parsePartitionFolder(steps.takeLast()))
    values.insert(values.begin(), *level);
  return values;
}

FolderValue dateInName(const QString& path) {
  static const QRegularExpression date(QStringLiteral(R"((?<!\d)(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)(?!\d))"));
  for (const QString& name : {QFileInfo(path).fileName(), QFileInfo(path).dir().dirName()}) {
    const QRegularExpressionMatch match = date.match(name);
    const std::string text = match.capturedTexts().mid(1).join(u'-').toStdString();
    if (const auto time = parseTime(text); time && time->day.isPlausible()) return {std::string(nameDateColumn), text};
  }
  throw UserError(path, 0,
                  say("nothing says when this snapshot was taken. Add a column snapshot_date, name another with "
                      "--time-column, or put the date in the file's name."));
}

/// These formats keep files that are no longer part of the table, and only their own log tells which.
void refuseVersionedTable(const QDir& folder) {
  for (const auto& [mark, format] :
       {std::pair("_delta_log", "Delta Lake"), {".hoodie", "Hudi"}, {"_orc_acid_version", "Hive ACID"}}) {
    if (!folder.exists(QLatin1String(mark))) continue;
    throw UserError(folder.path(), 0,
                    say("this is a %1 table, whose folder also holds rows that were replaced. Export it with a SELECT.",
                        std::string_view(format)));
  }
}

void addFiles(const QDir& folder, const std::vector<FolderValue>& values, int depth, const ReadOptions& options,
              std::vector<FolderFile>& files) {
  constexpr int deepest = 16;
  if (depth > deepest)
    throw UserError(folder.path(), 0, say("folders go over %1 deep here. Give the table's own folder.", deepest));
  if (!folder.isReadable()) throw UserError(folder.path(), 0, say("cannot be read. Check its permissions."));
  refuseVersionedTable(folder);
  for (const QFileInfo& entry :
       folder.entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot, QDir::Name)) {
    const QString name = entry.fileName();
    const std::optional<FolderValue> level = entry.isDir() ? parsePartitionFolder(name) : std::nullopt;
    if (name.startsWith(u'.') || (name.startsWith(u'_') && !level) || name.endsWith(u"$folder$")) continue;
    if (!entry.isDir()) {
      files.push_back({entry.filePath(), static_cast<std::size_t>(entry.size()), values});
    } else if (!level || options.only == level) {
      addFiles(entry.filePath(), values, depth + 1, options, files);
    } else if (!options.only || options.only->column != level->column) {
      std::vector<FolderValue> inner = values;
      inner.push_back(*level);
      addFiles(entry.filePath(), inner, depth + 1, options, files);
    }
  }
}

}  // namespace

bool takesColumnsFromPath(const QString& path, const ReadOptions& options) {
  return options.readsDateInName || !valuesAbove(path, options).empty();
}

std::vector<FolderFile> listFolder(const QString& path, const ReadOptions& options, std::vector<FolderFile>& empty) {
  std::vector<FolderFile> files;
  if (QFileInfo(path).isDir()) {
    addFiles(path, valuesAbove(path, options), 0, options, files);
    const auto isEmpty = [](const FolderFile& file) { return file.size == 0 && QFileInfo::exists(file.path); };
    std::ranges::copy_if(files, std::back_inserter(empty), isEmpty);
    std::erase_if(files, isEmpty);
  } else {
    files.push_back({path, static_cast<std::size_t>(QFileInfo(fileOf(path)).size()), valuesAbove(path, options)});
  }
  for (FolderFile& file : empty) {
    // In a folder of snapshots, each file is a partition of its own.
    if (options.readsDateInName) file.values.push_back({{}, file.path.toStdString()});
  }
  if (files.empty()) throw UserError(path, 0, say("this folder has no data files. Check the path."));
  for (FolderFile& file : files) {
    if (options.readsDateInName) file.values.push_back(dateInName(file.path));
    if (std::ranges::equal(file.values, files.front().values, {}, &FolderValue::column, &FolderValue::column)) continue;
    throw UserError(file.path, 0,
                    say("this file is not in the same kind of partition folders as %1. Move it away if it is no part "
                        "of the table.",
                        files.front().path));
  }
  return files;
}

}  // namespace zl
