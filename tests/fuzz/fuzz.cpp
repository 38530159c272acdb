// One libFuzzer program for every parser. ZIPPERLAB_FUZZ names the one to run.
#include <QCoreApplication>
#include <map>

#include "core/base/error.h"
#include "core/engine/fold.h"
#include "core/io/log/table_definition.h"
#include "core/project/exports.h"
#include "core/project/load.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

QString saved(const char* name, std::string_view bytes) {
  static const Scratch scratch;
  return scratch.write(QLatin1String(name), bytes);
}

void build(const InputOptions& options) {
  Progress progress;
  const Dataset dataset = loadDataset(options, progress);
  const RowStream rows = tableStream(dataset, builtTable(dataset));
  ByteSink text;
  rows.render({0, 0, rows.units}, &text);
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

}  // namespace
}  // namespace zl::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace zl::test;
  static const auto parse =
      std::map<QString, void (*)(std::string_view)>{{"binlog", readLog}, {"json-log", readLog}, {"sql", readSql}}.at(
          qEnvironmentVariable("ZIPPERLAB_FUZZ"));
  try {
    parse({bytes, size});
  } catch (const zl::UserError&) {
    return 0;
  }
  return 0;
}
