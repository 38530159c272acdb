// One libFuzzer program for every parser. ZIPPERLAB_FUZZ names the one to run.
#include <fmt/format.h>
#include <sqlite3.h>
#include <xxhash.h>
#include <zip.h>

#include <map>

#include "core/base/error.h"
#include "core/engine/fold.h"
#include "core/io/log/table_definition.h"
#include "core/io/partition_path.h"
#include "core/io/read/table_reader.h"
#include "core/io/sqlite.h"
#include "core/lessons/lesson.h"
#include "core/model/typed_text.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/project/file/project_file.h"
#include "core/project/load.h"
#include "core/report/audit_report.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

QString saved(const char* name, std::string_view bytes) {
  static const Scratch scratch;
  return scratch.write(QLatin1String(name), bytes);
}

/// One input stands for several files.
std::string_view takePart(std::string_view& bytes) {
  constexpr std::string_view between = "\n=next=\n";
  const std::string_view part = bytes.substr(0, bytes.find(between));
  bytes.remove_prefix(std::min(bytes.size(), part.size() + between.size()));
  return part;
}

void render(const RowStream& rows) {
  ByteSink text;
  rows.render({0, 0, rows.units}, &text);
}

void build(const InputOptions& options) {
  Progress progress;
  const Dataset dataset = loadDataset(options, progress);
  render(tableStream(dataset, builtTable(dataset)));
}

/// A table, or a dimension and its log: delimited, printed or as JSON Lines.
void readText(std::string_view bytes) {
  const QString first = saved("first", takePart(bytes));
  if (!bytes.empty()) return build({.dimension = first, .changes = {saved("second", bytes)}, .timeZone = "+08:00"});
  Progress progress;
  const AuditedFile file = auditFile({.table = first}, false, progress);
  findingsReport(file.dataset, *file.verdict.audit);
  const Dataset whole = loadDataset({.table = first}, progress);
  render(tableStream(whole, whole.storedTable()));
}

void readLog(std::string_view bytes) {
  build({.changes = {saved("log.000001", bytes)}, .sourceTable = "*.*", .timeZone = "+08:00"});
}

void readSql(std::string_view bytes) {
  const QString sql = QString::fromUtf8(bytes.data(), std::ssize(bytes));
  TableDefinition table;
  for (const DeclaredTable& declared : parseCreateTables(sql)) table = TableDefinition::of(declared);
  for (const QString& one : sql.split(u';')) {
    for (const Statement& statement : parseStatement(one, "shop")) {
      table = definitionBefore({&statement}, table).value_or(table);
      table.apply(statement);
    }
  }
}

/// It zips the parts itself, since a changed archive would fail its checksums before any parser of ours ran.
void readWorkbook(std::string_view bytes) {
  const QString path = saved("book.xlsx", {});
  zipFile archive = zipOpen64(qPrintable(path), APPEND_STATUS_CREATE);
  for (const char* name :
       {"xl/_rels/workbook.xml.rels", "xl/workbook.xml", "xl/sheet.xml", "xl/strings.xml", "xl/styles.xml"}) {
    const std::string_view part = takePart(bytes);
    zipOpenNewFileInZip(archive, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
    zipWriteInFileInZip(archive, part.data(), static_cast<unsigned>(part.size()));
  }
  zipClose(archive, nullptr);
  openTable(path, {})->firstRows(1000);
}

/// The same goes for a project's checksums.
void readProject(std::string_view bytes) {
  static const std::string sound = contentsOf(SOURCE_DIR "/tests/saved/project-2.zlab");
  const QString path = saved("project.zlab", sound);
  {
    const SqliteFile file(path, SqliteFile::Mode::Create, path);
    file.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; DELETE FROM parts");
    for (int number = -1; !bytes.empty(); ++number) {
      const std::string_view part = takePart(bytes);
      const SqliteFile::Statement insert = file.prepare(fmt::format(
          "INSERT INTO parts VALUES ('{}', 0, {}, ?)", number < 0 ? "project" : fmt::format("records {}", number),
          static_cast<std::int64_t>(XXH3_64bits(part.data(), part.size()))));
      sqlite3_bind_blob64(insert.get(), 1, part.data(), part.size(), nullptr);
      file.step(insert);
    }
  }
  Progress progress;
  const SharedWorkspace open = openProject(path, progress).workspace;
  render(tableStream(*open->dataset, open->history.tableAt(open->history.lastStep())));
}

void readLessonFile(std::string_view bytes) { readLesson(saved("some.lesson", bytes)); }

/// A type's name, then a value, which may also be a date, a partition's folder or a mistake.
void readValues(std::string_view bytes) {
  const ColumnType type = typeNamed(takePart(bytes));
  ByteSink out;
  appendRespelled(out, bytes, type);
  parseBinary(bytes);
  for (const DateOrder order : {DateOrder::YearFirst, DateOrder::DayFirst}) {
    if (const std::optional<ParsedTime> time = parseTime(bytes, order))
      DateStyle(bytes, order).spellWithClock(time->wallClock());
  }
  const QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
  if (const std::optional<FolderValue> level = parsePartitionFolder(text);
      level && partitionFolderName(*level).contains(u'/'))
    std::abort();
  parseMistakes({text});
}

}  // namespace
}  // namespace zl::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace zl::test;
  static const std::map<QString, void (*)(std::string_view)> parsers{
      {"text", readText},         {"binlog", readLog},      {"json-log", readLog},      {"sql", readSql},
      {"workbook", readWorkbook}, {"project", readProject}, {"lesson", readLessonFile}, {"values", readValues}};
  static const auto parse = parsers.at(qEnvironmentVariable("ZIPPERLAB_FUZZ"));
  try {
    parse({bytes, size});
  } catch (const zl::UserError&) {
    return 0;
  }
  return 0;
}
