#include "core/project/file/project_file.h"

#include <fmt/format.h>
#include <sqlite3.h>
#include <xxhash.h>

#include <QDir>
#include <QJsonDocument>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/io/sqlite.h"
#include "core/io/write/output_file.h"
#include "core/project/file/stored_form.h"
#include "core/project/file/stored_plan.h"
#include "core/project/file/stored_records.h"
#include "core/project/load.h"

namespace zl {
namespace {

constexpr std::int64_t applicationId = 0x5A4C4142;  // ZLAB
constexpr std::int64_t formatVersion = 2;
constexpr std::size_t recordsPerPart = 4096;

std::int64_t checksumOf(std::string_view bytes) {
  return static_cast<std::int64_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

/// Writes the one table, whose rows are named runs of bytes.
class PartWriter {
 public:
  PartWriter(const QString& draft, const QString& shownPath)
      : file_(draft, SqliteFile::Mode::Create, shownPath), insert_(create(file_)) {}

  void add(const std::string& name, std::size_t number, std::string_view bytes, std::int64_t checksum) {
    sqlite3_bind_text(insert_.get(), 1, name.c_str(), -1, nullptr);
    sqlite3_bind_int64(insert_.get(), 2, static_cast<std::int64_t>(number));
    sqlite3_bind_int64(insert_.get(), 3, checksum);
    sqlite3_bind_blob64(insert_.get(), 4, bytes.data(), bytes.size(), nullptr);
    file_.step(insert_);
    sqlite3_reset(insert_.get());
  }

  void add(const std::string& name, const QJsonObject& document) {
    constexpr std::size_t bytesPerPart = 1 << 24;
    const QByteArray json = QJsonDocument(document).toJson(QJsonDocument::Compact);
    std::string_view rest(json.constData(), static_cast<std::size_t>(json.size()));
    for (std::size_t number = 0; !rest.empty(); rest.remove_prefix(std::min(bytesPerPart, rest.size())))
      add(name, number++, rest.substr(0, bytesPerPart), checksumOf(rest.substr(0, bytesPerPart)));
  }

  void commit() const { file_.run("COMMIT"); }

 private:
  /// The file is a draft until it is renamed, so it needs no journal. The commit waits for the disk.
  static SqliteFile::Statement create(const SqliteFile& file) {
    file.run(
        fmt::format("PRAGMA page_size = 65536; PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; BEGIN; PRAGMA "
                    "application_id = {}; PRAGMA user_version = {};"
                    "CREATE TABLE parts (name TEXT NOT NULL, number INTEGER NOT NULL, checksum INTEGER NOT NULL, bytes "
                    "BLOB NOT NULL, PRIMARY KEY (name, number))",
                    applicationId, formatVersion));
    return file.prepare("INSERT INTO parts VALUES (?, ?, ?, ?)");
  }

  SqliteFile file_;
  SqliteFile::Statement insert_;
};

void writeRecords(const InputFile& file, const std::string& name, PartWriter& out, Progress& progress) {
  struct alignas(64) Slot {
    std::size_t number = 0;
    ByteSink bytes;
    std::int64_t checksum = 0;
  };
  const std::size_t count = file.entries.size() + file.keyless.size();
  std::vector<Slot> slots(pipelineSlots());
  std::size_t next = 0;
  const auto take = [&](std::size_t slot) {
    progress.report(next * recordsPerPart, count);
    return (slots[slot].number = next++) * recordsPerPart < count;
  };
  const auto pack = [&](std::size_t number) {
    Slot& slot = slots[number];
    slot.bytes.clear();
    for (std::size_t at = slot.number * recordsPerPart; at < std::min(count, (slot.number + 1) * recordsPerPart); ++at)
      packRecord(at < file.entries.size() ? *file.entries[at].record : *file.keyless[at - file.entries.size()],
                 slot.bytes);
    slot.checksum = checksumOf(slot.bytes.view());
  };
  runPipeline(take, pack, [&](std::size_t slot) {
    out.add(name, slots[slot].number, slots[slot].bytes.view(), slots[slot].checksum);
  });
}

void writeDraft(const Project& project, const QString& draft, const QString& path, Progress& progress) {
  const Workspace& workspace = *project.workspace;
  const Dataset& dataset = *workspace.dataset;
  PartWriter out(draft, path);
  QJsonArray files;
  for (const auto& file : dataset.files) {
    writeRecords(*file, fmt::format("records {}", files.size()), out, progress);
    QJsonObject json = jsonOf(*file);
    json["records"] = static_cast<qint64>(file->entries.size() + file->keyless.size());
    files << json;
  }
  out.add("project", {{"options", jsonOf(workspace.options, QFileInfo(path).absolutePath())},
                      {"inputs", jsonOf(inputsOf(dataset))},
                      {"files", files},
                      {"plan", planOf(workspace)},
                      {"cursor", qint64{project.cursor}},
                      {"view", project.view}});
  out.commit();
}

class PartReader {
 public:
  explicit PartReader(const QString& path) : file_(open(path)) {}

  struct Part {
    Buffer<char> bytes;
    std::int64_t checksum = 0;

    std::string_view checked() const {
      requireSound(checksumOf({bytes.data(), bytes.size()}) == checksum);
      return {bytes.data(), bytes.size()};
    }
  };

  /// False if there is none.
  bool read(const std::string& name, std::size_t number, Part& part) const {
    const SqliteFile::Statement query =
        file_.prepare(fmt::format("SELECT checksum, bytes FROM parts WHERE name = '{}' AND number = {}", name, number));
    if (!file_.step(query)) return false;
    part.checksum = sqlite3_column_int64(query.get(), 0);
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(query.get(), 1));
    part.bytes.resize(sqlite3_column_bytes(query.get(), 1));
    std::copy_n(bytes, part.bytes.size(), part.bytes.data());
    return true;
  }

  QJsonObject document(const std::string& name) const {
    QByteArray json;
    Part part;
    for (std::size_t number = 0; read(name, number, part); ++number) json += QByteArrayView(part.checked());
    const QJsonDocument parsed = QJsonDocument::fromJson(json);
    requireSound(parsed.isObject());
    return parsed.object();
  }

 private:
  static SqliteFile open(const QString& path) {
    QFile raw(path);
    if (!raw.open(QIODevice::ReadOnly)) throw UserError(path, 0, say("cannot be read (%1).", raw.errorString()));
    const QByteArray head = raw.read(100);
    if (head.size() < 100 || !head.startsWith("SQLite format 3") || head.mid(68, 4) != "ZLAB")
      throw UserError(path, 0, say("this is not a ZipperLab project."));
    // In that mode, even reading would make files beside it.
    constexpr char writeAheadLog = 2;
    requireSound(head[18] != writeAheadLog);
    SqliteFile file(path, SqliteFile::Mode::Read, path);
    if (const std::int64_t version = file.numberFrom("PRAGMA user_version"); version > formatVersion)
      throw UserError(path, 0,
                      say("this project has format %1, and ZipperLab %2 reads up to format %3. Use a newer ZipperLab.",
                          version, QString(ZIPPERLAB_VERSION), formatVersion));
    // A computed column or a virtual table would be someone else's code.
    requireSound(file.numberFrom("SELECT count(*) FROM sqlite_master WHERE name = 'parts' AND sql = 'CREATE TABLE "
                                 "parts (name TEXT NOT NULL, number INTEGER NOT NULL, "
                                 "checksum INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (name, number))'") == 1);
    return file;
  }

  SqliteFile file_;
};

bool fitsRole(const Record& record, const InputFile& file, Day loadedOn) {
  switch (file.role) {
    case Role::Table: return record.type == RecordType::Stored;
    case Role::Dimension: return record.type == RecordType::Loaded && record.day() == loadedOn;
    case Role::Dump: return record.type == RecordType::Dumped;
    case Role::OtherTable: return record.type == RecordType::Other;
    case Role::BeforeImages: return record.type == RecordType::Before && record.day().isPlausible();
    default: return record.type < RecordType::Loaded && record.day().isPlausible();
  }
}

InputFile readFile(const QJsonObject& json, const Inputs& inputs, const PartReader& in, Progress& progress) {
  struct alignas(64) Slot {
    PartReader::Part part;
    RecordArena memory;
    Buffer<KeyedEntry> entries;
    std::vector<const Record*> keyless;
  };
  InputFile file = fileFrom(json);
  requireSound(file.edition <= inputs.files.size() && (file.role != Role::Table || inputs.files.empty()));
  const auto number = static_cast<std::uint32_t>(inputs.files.size());
  const std::size_t count = indexFrom(json["records"], std::numeric_limits<std::int32_t>::max());
  const bool keepsKeyless = file.role == Role::Table || file.role == Role::OtherTable;
  std::vector<Slot> slots(pipelineSlots());
  std::size_t next = 0;
  const auto take = [&](std::size_t slot) {
    progress.report(next * recordsPerPart, count);
    return in.read(fmt::format("records {}", number), next++, slots[slot].part);
  };
  const auto unpack = [&](std::size_t at) {
    Slot& slot = slots[at];
    for (RecordUnpacker records(slot.part.checked(), inputs); !records.atEnd();) {
      Record* record = records.next(number, slot.memory);
      requireSound(fitsRole(*record, file, inputs.loadedOn));
      const KeyCode key = inputs.schema.keyCodeOf(record->image());
      if (keepsKeyless || key.isInteger() || !inputs.schema.lacksKey(record->image())) {
        slot.entries.push_back({record, key});
      } else {
        slot.keyless.push_back(record);
      }
    }
  };
  runPipeline(take, unpack, [&](std::size_t at) {
    file.entries.insert(file.entries.end(), slots[at].entries.begin(), slots[at].entries.end());
    file.keyless.insert(file.keyless.end(), slots[at].keyless.begin(), slots[at].keyless.end());
    slots[at].entries.clear();
    slots[at].keyless.clear();
  });
  requireSound(file.entries.size() + file.keyless.size() == count);
  for (Slot& slot : slots) file.memory.push_back(std::move(slot.memory));
  return file;
}

Project read(const QString& path, Progress& progress) {
  const PartReader in(path);
  const QJsonObject json = in.document("project");
  Workspace workspace{optionsFrom(json["options"].toObject(), QFileInfo(path).absolutePath())};
  workspace.options.project = path;
  Inputs inputs = inputsFrom(json["inputs"].toObject());
  for (const auto& file : json["files"].toArray())
    inputs.files.push_back(std::make_shared<InputFile>(readFile(file.toObject(), inputs, in, progress)));
  requireSound(!inputs.files.empty() && (inputs.has(Role::Table) || inputs.hasSource()));
  workspace.dataset = std::make_shared<const Dataset>(datasetOf(std::move(inputs), workspace.options, progress));
  adoptPlan(json["plan"].toObject(), workspace);
  if (const std::vector<Edition>& editions = workspace.dataset->editions; editions.size() > 1)
    workspace.correction =
        std::make_shared<const Diff>(diffLogs(editions[editions.size() - 2], editions.back(), progress));
  const SharedWorkspace run = runJobs(std::move(workspace), progress);
  return {run, static_cast<StepIndex>(indexFrom(json["cursor"], run->history.steps.size())), json["view"].toObject()};
}

}  // namespace

void saveProject(const Project& project, const QString& path, Progress& progress) {
  InputOptions originals = project.workspace->options;
  originals.project.reset();
  refuseIfInput(path, originals.allPaths());
  const QFileInfo old(path);
  if (old.exists() && (!old.isFile() || !old.isWritable()))
    throw UserError(path, 0, cannotBeWritten(say("it is read-only, or no ordinary file")));
  const QString target = old.exists() ? old.canonicalFilePath() : old.absoluteFilePath();
  const DraftFolder folder(target);
  const QString draft = folder.filePath(QStringLiteral("draft"));
  progress.begin(say("Saving"));
  writeDraft(project, draft, path, progress);
  if (old.exists()) QFile::setPermissions(draft, old.permissions());
  std::error_code error;
  std::filesystem::rename(QFileInfo(draft).filesystemFilePath(), QFileInfo(target).filesystemFilePath(), error);
  if (error) throw UserError(path, 0, cannotBeWritten(QString::fromLocal8Bit(error.message())));
}

Project openProject(const QString& path, Progress& progress) {
  progress.begin(say("Reading %1", QFileInfo(path).fileName()));
  try {
    return read(path, progress);
  } catch (const Damaged&) {
    throw UserError(path, 0, say("this project is damaged. Copy it again, or restore it from a backup."));
  }
}

}  // namespace zl
