#include "core/sql/job_sql.h"

#include <gmock/gmock.h>

#include "core/engine/mistaken_run.h"
#include "core/project/debugging.h"
#include "core/sql/repair_script.h"
#include "tests/support/random_source.h"
#include "tests/support/sqlite_warehouse.h"

namespace zl::test {
namespace {

TableView stagingAt(const History& history, StepIndex step) {
  return [&history, step](KeyIndex key, Versions& rows) {
    std::vector<RowId> staged;
    history.stagedRows(key, step, staged);
    rows.clear();
    for (const RowId row : staged) rows.push_back(history.version(row));
  };
}

/// Runs every statement in SQLite, then holds the engine to each state, last to first.
void expectSqlAgrees(const Workspace& open) {
  const History& history = open.history;
  const JobSql sql(*open.dataset, sqliteDialect());
  SqliteWarehouse warehouse(*open.dataset);
  struct State {
    SqliteWarehouse::Rows table, staging, partitions;
  };
  std::vector<State> states;
  std::optional<std::size_t> edition;
  std::string partitionColumns;
  for (const std::string& name : open.dataset->conventions.partitionColumns) partitionColumns += name + ", ";
  const std::string sizes =
      "SELECT " + partitionColumns + "count(*) FROM user_link GROUP BY " + partitionColumns + "''";
  for (StepIndex step = 0; step <= history.lastStep(); ++step) {
    if (std::exchange(edition, history.jobAt(step).edition) != edition)
      warehouse.useLog(open.dataset->editions[*edition]);
    warehouse.run(sql.statement(history, step));
    states.push_back({warehouse.query("SELECT * FROM user_link"), warehouse.query("SELECT * FROM user_link_tmp"),
                      warehouse.query(sizes)});
  }
  for (StepIndex step = history.lastStep() + 1; step-- > 0;) {
    SCOPED_TRACE(sql.statement(history, step));
    ASSERT_EQ(warehouse.rowsOf(history.tableAt(step), true), states[step].table);
    ASSERT_EQ(warehouse.rowsOf(stagingAt(history, step), false), states[step].staging);
    ASSERT_EQ(history.stagedCount(step), states[step].staging.size());
    SqliteWarehouse::Rows partitions;
    for (PartitionId id = 0; const std::uint32_t size : history.partitionSizes(step)) {
      const Partition partition = history.partitions[id++];
      if (size > 0)
        partitions.emplace_back(open.dataset->conventions.valuesOf(partition)).emplace_back(std::to_string(size));
    }
    std::ranges::sort(partitions);
    ASSERT_EQ(partitions, states[step].partitions);
  }
}

TEST(JobSql, EveryStatementDoesInSqliteWhatTheEngineDoes) {
  for (unsigned seed = 0; seed < 70 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomSource source(seed);
    if (seed >= 30) source.varyStorage();
    const Day lost = source.randomDay();
    source.scratch().write("binlog.csv", source.log([&](Day day) { return day != lost; }));
    const QString correction = source.scratch().write("fix.csv", source.log([&](Day day) { return day == lost; }));
    Progress progress;
    const SharedWorkspace corrected = correctLog(*openWorkspace(source.options(), progress), {correction}, progress);
    expectSqlAgrees(*rerunFrom(*corrected, seed % 8 == 0 ? source.loadedOn() : lost, progress));
  }
}

TEST(JobSql, AMistakenJobsStatementsAreWhatItRuns) {
  for (const MistakeInfo& info : allMistakes()) {
    for (unsigned seed = 0, tried = 0; tried < 10 && !HasFailure(); ++seed) {
      RandomSource source(seed);
      if (tried >= 5) source.varyStorage();
      if (info.kind == MistakeKind::WrongTimeZone) source.cutInZone();
      Progress progress;
      const SharedWorkspace open = openWorkspace(source.options(), progress);
      const MistakeKind second =
          allMistakes()[(seed + static_cast<unsigned>(info.kind) * 3) % allMistakes().size()].kind;
      Mistakes mistakes{source.randomMistake(info.kind)};
      if (tried >= 3) mistakes.push_back(source.randomMistake(second));
      const auto impossible = [&](const Mistake& mistake) {
        return MistakenRuns(*open->dataset).whyImpossible(mistake, source.until()).has_value();
      };
      if (source.until() - source.loadedOn() > 40 || std::ranges::any_of(mistakes, impossible)) continue;
      SCOPED_TRACE(toText(mistakes).toStdString() + " seed " + std::to_string(seed));
      expectSqlAgrees(*withMistakes(*open, mistakes, progress));
      ++tried;
    }
  }
}

TEST(RepairScript, MadeFromASampleItMendsThoseIdsAndLeavesTheOthers) {
  const Scratch scratch;
  const std::string head = "id,v,start_date,end_date\n";
  const std::string exported =
      "1,it's,2019-06-20,2019-07-01\n1,it's,2019-06-20,9999-12-31\n1,it's,2019-07-01,9999-12-31\n"
      "2,b,2019-06-21,2019-07-01\n2,b,2019-06-21,9999-12-31\n2,wrong,2019-07-01,9999-12-31\n";
  const std::string others = "8,x,2019-06-20,9999-12-31\n9,\\N,2019-07-01,9999-12-31\n";
  InputOptions options;
  options.table = scratch.write("sample.csv", head + exported);
  options.changes << scratch.write("log.csv", "id,v,type,dt\n2,right,update,2019-07-01\n");
  Progress progress;
  const Repair repair = repairTable(*openWorkspace(options, progress), {}, progress);
  const History& history = repair.workspace->history;
  OutputFile file(scratch.path("fix.sql"), {});
  writeRepairScript(*repair.workspace->dataset, history, history.jobs.back(), sqliteDialect(), "user_link", file);

  InputOptions whole;
  whole.table = scratch.write("whole.csv", head + exported + others);
  const SharedWorkspace before = openWorkspace(whole, progress);
  SqliteWarehouse warehouse(*before->dataset);
  warehouse.run(scratch.read("fix.sql"));
  whole.table = scratch.write("after.csv", head +
                                               "1,it's,2019-06-20,2019-07-01\n1,it's,2019-07-01,9999-12-31\n2,b,2019-"
                                               "06-21,2019-07-01\n2,right,2019-07-01,9999-12-31\n" +
                                               others);
  const SharedWorkspace after = openWorkspace(whole, progress);
  EXPECT_EQ(warehouse.query("SELECT * FROM user_link"),
            SqliteWarehouse(*after->dataset).query("SELECT * FROM user_link"));
  const std::string backup = *warehouse.query("SELECT name FROM sqlite_master WHERE name LIKE '%backup%'").at(0).at(0);
  EXPECT_EQ(warehouse.query("SELECT * FROM " + backup).size(), 6U);
}

TEST(JobSql, ARewindMergesStaleAndRepeatedRows) {
  const Scratch scratch;
  InputOptions options;
  options.table = scratch.write("table.csv",
                                "id,type,start_date,end_date\n1,a,2019-06-20,2019-07-01\n1,a,2019-06-20,9999-12-31\n"
                                "1,a,2019-07-01,9999-12-31\n2,b,2019-06-20,9999-12-31\n2,b,2019-06-20,9999-12-31\n");
  options.changes << scratch.write("log.csv", "id,type,op,dt\n2,c,U,2019-06-30\n1,d,U,2019-07-02\n");
  Progress progress;
  const SharedWorkspace rerun = rerunFrom(*openWorkspace(options, progress), *Day::from({2019, 6, 30}), progress);
  expectSqlAgrees(*rerun);
  EXPECT_EQ(csvOf(*rerun->dataset, rerun->history.tableAt(rerun->history.jobs[1].lastStep)),
            "id,type,start_date,end_date\n1,a,2019-06-20,9999-12-31\n2,b,2019-06-20,9999-12-31\n");
}

TEST(HiveDialect, KeepsNamesAndValuesFromBecomingCode) {
  EXPECT_EQ(hiveDialect().name("city"), "city");
  EXPECT_EQ(hiveDialect().name("Order"), "`Order`");
  EXPECT_EQ(hiveDialect().name("a`; DROP"), "`a``; DROP`");
  EXPECT_EQ(hiveDialect().text("'; ${x}"), R"('\'\073 \044{x}')");
}

}  // namespace
}  // namespace zl::test
