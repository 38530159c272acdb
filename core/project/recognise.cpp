#include "core/project/recognise.h"

#include <QDirIterator>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/io/partition_path.h"
#include "core/project/column_roles.h"
#include "core/project/input_opener.h"

namespace zl {
namespace {

struct Slot {
  FileRole role;
  InputOptions::Text InputOptions::* one;
  QStringList InputOptions::* many;
};

constexpr auto slots = std::to_array<Slot>({{FileRole::Table, &InputOptions::table, nullptr},
                                            {FileRole::Dimension, &InputOptions::dimension, nullptr},
                                            {FileRole::Changes, nullptr, &InputOptions::changes},
                                            {FileRole::Snapshots, nullptr, &InputOptions::snapshots},
                                            {FileRole::Corrected, nullptr, &InputOptions::corrected},
                                            {FileRole::Dump, &InputOptions::verify, nullptr},
                                            {FileRole::Schema, &InputOptions::schema, nullptr}});

FileRole roleOf(const Names& columns, bool hasChangeTypes) {
  const auto has = [&](Purpose purpose) { return !columnsFor(purpose, columns).empty(); };
  if (hasChangeTypes) return FileRole::Changes;
  if (has(Purpose::Start) && has(Purpose::End)) return FileRole::Table;
  return has(Purpose::Day) ? FileRole::Changes : FileRole::Dimension;
}

/// A folder whose files have no header still shows its partition columns.
Names folderColumnsOf(const QString& path) {
  Names names;
  for (QDirIterator folders(path, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
       folders.hasNext() && names.size() < 8;) {
    if (const auto level = parsePartitionFolder(folders.nextFileInfo().fileName())) names.push_back(level->column);
  }
  return names;
}

}  // namespace

QString toText(FileRole role) {
  switch (role) {
    case FileRole::Dimension: return say("Dimension");
    case FileRole::Changes: return say("Changes");
    case FileRole::Snapshots: return say("Full snapshots");
    case FileRole::Table: return say("Zipper table");
    case FileRole::Corrected: return say("Corrected log");
    case FileRole::Dump: return say("Later dump");
    case FileRole::Schema: return say("CREATE TABLE");
  }
  return {};
}

NamedFiles filesOf(const InputOptions& options) {
  NamedFiles files;
  for (const Slot& slot : slots) {
    if (slot.one && options.*slot.one) files.push_back({*(options.*slot.one), slot.role});
    for (const QString& path : slot.many ? options.*slot.many : QStringList()) files.push_back({path, slot.role});
  }
  return files;
}

InputOptions withFiles(InputOptions options, const NamedFiles& files) {
  for (const Slot& slot : slots) {
    QStringList paths;
    for (const NamedFile& file : files) {
      if (file.role == slot.role) paths << file.path;
    }
    if (slot.one && paths.size() > 1)
      throw UserError(
          say("%1 and %2 cannot both have the role \"%3\". Give one another role.", paths[0], paths[1], slot.role));
    if (slot.one) options.*slot.one = paths.isEmpty() ? InputOptions::Text() : paths.front();
    if (slot.many) options.*slot.many = paths;
  }
  return options;
}

NamedFiles recogniseFiles(const QStringList& paths, const InputOptions& options) {
  const auto isSchema = [](const QString& path) {
    if (QStringList{"sql", "hql", "ddl"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) return true;
    // As it is pasted, perhaps in the frame that a client prints.
    static const QRegularExpression create(
        QStringLiteral(R"((^|\|\s*|\t)CREATE\s+(EXTERNAL\s+)?TABLE\s+[^(]+\()"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return false;
    const QByteArray head = file.read(1 << 14);
    return !head.contains('\0') && create
                                       .match(QString::fromUtf8(head)
                                                  .replace(QStringLiteral("Create Table:"), QStringLiteral("\n\t"))
                                                  .replace("\t ", "\t"))
                                       .hasMatch();
  };
  Progress progress;
  InputOptions known = options;
  if (const auto schema = std::ranges::find_if(paths, isSchema); schema != paths.end()) known.schema = *schema;
  NamedFiles files;
  for (const QString& path : paths) {
    if (isSchema(path)) {
      files.push_back({path, FileRole::Schema});
      continue;
    }
    const std::size_t before = files.size();
    try {
      if (isCapturedLog(path)) files.push_back({path, FileRole::Changes});
      for (const QString& table : files.size() > before ? QStringList() : tablesIn(path)) {
        const std::unique_ptr<TableReader> reader = InputOpener(known, progress).open(table, Role::Dimension);
        files.push_back({table, roleOf(reader->layout().columns, holdsChangeTypes(reader->layout()))});
      }
    } catch (const UserError&) {
      files.resize(before);
      files.push_back({path, roleOf(folderColumnsOf(path), path.contains(u"log"))});
    }
  }
  return files;
}

InputOptions withRecognisedFiles(const InputOptions& options, const QStringList& paths) {
  NamedFiles files = filesOf(options);
  std::ranges::copy(recogniseFiles(paths, options), std::back_inserter(files));
  return withFiles(options, files);
}

}  // namespace zl
