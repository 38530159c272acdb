// Every partitioning and both grains, held to the same promises as the usual table.
#include <gmock/gmock.h>

#include "core/engine/fold.h"
#include "core/io/write/table_output.h"
#include "core/project/debugging.h"
#include "core/project/load.h"
#include "core/sql/repair_script.h"
#include "tests/support/random_source.h"
#include "tests/support/sqlite_warehouse.h"

namespace zl::test {
namespace {

TableView lastTable(const Workspace& workspace) { return workspace.history.tableAt(workspace.history.lastStep()); }

void expectEachDayIsRight(const Dataset& dataset, const TableView& table, const RandomSource& source) {
  for (const auto& [day, state] : source.truth()) {
    std::multiset<std::string> expected;
    std::multiset<std::string> valid;
    for (const auto& [key, row] : state) expected.insert(row[0] + ',' + row[1] + ',' + row[2] + ',' + row[3]);
    Versions rows;
    for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
      validOn(table, day)(key, rows);
      for (const Version& row : rows) valid.emplace(row.image());
    }
    ASSERT_EQ(valid, expected) << toText(day).toStdString();
  }
}

TEST(Storage, JobsAndRerunsLeaveTheTableThatTheFoldBuilds) {
  for (unsigned seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomSource source(seed, true);
    source.varyStorage();
    Progress progress;
    const SharedWorkspace open = openWorkspace(source.options(), progress);
    const std::string built = csvOf(*open->dataset, builtTable(*open->dataset));
    expectEachDayIsRight(*open->dataset, builtTable(*open->dataset), source);
    ASSERT_EQ(csvOf(*open->dataset, lastTable(*open)), built);
    ASSERT_EQ(csvOf(*open->dataset, lastTable(*rerunFrom(*open, source.randomDay(), progress))), built);
  }
}

TEST(Storage, ABrokenTableIsFoundAndMendedWithItsOwnPartitions) {
  for (unsigned seed = 0; seed < 90 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomSource source(seed, true);
    source.varyStorage();
    Progress progress;
    const SharedWorkspace correct = openWorkspace(source.options(), progress);
    const MistakeKind kind =
        std::array{MistakeKind::DaySkipped, MistakeKind::RerunOneDay, MistakeKind::DeleteIgnored}[seed % 3];
    const SharedWorkspace broken = withMistakes(*correct, {source.randomMistake(kind)}, progress);
    InputOptions options = source.options();
    options.ids = "all";

    options.table =
        source.scratch().write("right.csv", csvOf(tableStream(*correct->dataset, lastTable(*correct), true)));
    ASSERT_TRUE(auditFile(options, true, progress).verdict.audit->findings.empty());
    options.table = source.scratch().write("wrong.csv", csvOf(tableStream(*broken->dataset, lastTable(*broken), true)));
    const Repair repair = repairTable(*openWorkspace(options, progress), {}, progress);
    const Dataset& dataset = *repair.workspace->dataset;
    const History& history = repair.workspace->history;
    ASSERT_EQ(dataset.conventions.partitionColumns, correct->dataset->conventions.partitionColumns);
    ASSERT_TRUE(repair.unresolved.findings.empty())
        << csvOf(findingsStream(dataset, std::make_shared<Audit>(repair.unresolved)));
    expectEachDayIsRight(dataset, lastTable(*repair.workspace), source);

    OutputFile script(source.scratch().path("fix.sql"), {});
    writeRepairScript(dataset, history, history.jobs.back(), sqliteDialect(), "user_link", script);
    SqliteWarehouse warehouse(dataset);
    warehouse.run(source.scratch().read("fix.sql"));
    ASSERT_EQ(warehouse.query("SELECT * FROM user_link"), warehouse.rowsOf(lastTable(*repair.workspace), true));
  }
}

TEST(Snapshots, GiveTheTableOfTheLogThatLedToThem) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomSource source(seed, true);
    Progress progress;
    const Dataset fromLog = loadDataset(source.options(), progress);
    // A day with no rows cannot be told from a day with no snapshot.
    if (std::ranges::any_of(source.truth(), [](const auto& day) { return day.second.empty(); })) continue;
    InputOptions options = source.options();
    options.changes.clear();
    if (seed % 2 == 0) options.dimension = options.loadedOn = std::nullopt;
    options.snapshots << source.scratch().write("all.csv",
                                                csvOf(snapshotsStream(fromLog, builtTable(fromLog), fromLog.days())));
    const Dataset fromCopies = loadDataset(options, progress);
    ASSERT_EQ(csvOf(fromCopies, builtTable(fromCopies)), csvOf(fromLog, builtTable(fromLog))) << "seed " << seed;
  }
}

TEST(Convert, GivesWhatTheOtherConventionsWouldHaveBuilt) {
  for (unsigned seed = 0; seed < 80; ++seed) {
    const RandomSource source(seed, true);
    Progress progress;
    const Dataset from = loadDataset(source.options(), progress);
    InputOptions options = source.options();
    options.layout = options.layout == u"monthly" ? "continuous" : "monthly";
    options.endDate = seed % 2 == 0 ? "inclusive" : "exclusive";
    options.openEnd = seed % 3 == 0 ? "null" : "2999-12-31";
    const Dataset to = loadDataset(options, progress);
    const Conversion conversion{layoutOf(options), endDateOf(options), openEndOf(options)};
    ASSERT_EQ(csvOf(convertedStream(from, builtTable(from), source.until(), conversion, false)),
              csvOf(to, builtTable(to)))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace zl::test
