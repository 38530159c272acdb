#include "core/sql/script.h"

#include <gmock/gmock.h>

#include "core/base/words.h"

#include "core/engine/fold.h"
#include "core/engine/mistaken_run.h"
#include "core/engine/simulator.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"
#include "tests/support/sqlite_warehouse.h"

namespace zl::test {
namespace {

using Kind = ScriptRequest::Kind;

QString scriptOf(const Dataset& dataset, ScriptRequest request) {
  request.dialect = &sqliteDialect();
  std::string text;
  Progress progress;
  writeScript(dataset, request, [&](std::string_view more) { text += more; }, progress);
  return toText(text);
}

void run(SqliteWarehouse& warehouse, const QString& script) { warehouse.run(script.toStdString()); }
void emptyOut(SqliteWarehouse& warehouse) {
  run(warehouse, "DROP TABLE user_link; DROP TABLE user_link_tmp; DROP TABLE user_dim; DROP TABLE user_binlog");
}

TEST(Script, ItStandsAloneAndItsRerunSurvivesAFailureAnywhere) {
  for (unsigned seed = 0; seed < 34; ++seed) {
    SCOPED_TRACE(seed);
    RandomSource source(seed, true);
    if (seed % 2 == 0) source.varyStorage();
    Progress progress;
    const Dataset dataset = loadDataset(source.options(), progress);
    Mistakes mistakes{source.randomMistake(seed % 3 == 0 ? MistakeKind::LateChanges : MistakeKind::DaySkipped)};
    SqliteWarehouse warehouse(dataset);
    emptyOut(warehouse);
    run(warehouse, scriptOf(dataset, {.mistakes = mistakes, .withData = true}));
    const History mistaken = simulate(dataset, mistakenRun(dataset, mistakes), progress);
    ASSERT_EQ(warehouse.query("SELECT * FROM user_link"),
              warehouse.rowsOf(mistaken.tableAt(mistaken.lastStep()), true));

    const QString rerun = scriptOf(dataset, {.from = mistakes.front().day, .withData = seed % 4 == 0});
    // Blank lines part the steps.
    const QStringList steps = rerun.split("\n\n");
    for (int failure = 0; failure < 3; ++failure)
      run(warehouse, steps.mid(0, source.below(std::min<int>(30, static_cast<int>(steps.size())))).join(u'\n'));
    run(warehouse, rerun);
    ASSERT_EQ(warehouse.query("SELECT * FROM user_link"), warehouse.rowsOf(builtTable(dataset), true));
  }
}

TEST(Script, TheTemplatesBuildTheTableEvenIfEachDayRunsTwice) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    RandomSource source(seed, true);
    if (seed % 2 == 0) source.varyStorage();
    Progress progress;
    const Dataset dataset = loadDataset(source.options(), progress);
    SqliteWarehouse warehouse(dataset);
    emptyOut(warehouse);
    const QString whole = scriptOf(dataset, {.withData = true});
    run(warehouse,
        whole.left(whole.indexOf(
            "-- ==== " + QString(dataset.conventions.closesOutOn(dataset.loadedOn + 1) ? "Close-out" : "Daily"))));
    for (Day day = dataset.loadedOn + 1; day <= source.until(); ++day) {
      QString job =
          scriptOf(dataset, {dataset.conventions.closesOutOn(day) ? Kind::CloseOutTemplate : Kind::DailyTemplate});
      job.replace("${day}", toText(day)).replace("${day_before}", toText(day - 1));
      run(warehouse, job + job);
    }
    ASSERT_EQ(warehouse.query("SELECT * FROM user_link"), warehouse.rowsOf(builtTable(dataset), true));
    ASSERT_THAT(warehouse.query(scriptOf(dataset, {Kind::Audit}).toStdString()), testing::IsEmpty());
  }
}

TEST(Script, ATemplateStopsOnAnEarlierDayAFirstOrNoDay) {
  Progress progress;
  const Dataset dataset = loadDataset({.dimension = SOURCE_DIR "/resources/samples/users/dimension.csv",
                                       .changes = {SOURCE_DIR "/resources/samples/users/binlog.csv"}},
                                      progress);
  SqliteWarehouse warehouse(dataset);
  emptyOut(warehouse);
  run(warehouse, scriptOf(dataset, {.withData = true}));
  for (const char* day : {"2019-07-03", "2019-09-01", "${day}"}) {
    EXPECT_THAT([&] { run(warehouse, scriptOf(dataset, {Kind::DailyTemplate}).replace("${day}", day)); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr("this check gave 0")));
    EXPECT_EQ(warehouse.query("SELECT * FROM user_link"), warehouse.rowsOf(builtTable(dataset), true));
  }
}

TEST(Script, TheAuditsQueriesFindEachFault) {
  const Scratch scratch;
  Progress progress;
  const Dataset dataset = loadDataset(
      {.table = scratch.write(
           "t.csv",
           "id,v,start_date,end_date\n\\N,a,2019-07-01,9999-12-31\n2,a,soon,2019-07-02\n3,a,2019-07-02,2019-07-02\n"
           "4,a,2019-06-20,2019-07-02\n5,a,2019-06-20,9999-12-31\n6,a,2019-07-01,2019-07-03\n6,b,2019-07-02,9999-12-"
           "31\n"
           "7,a,2019-07-01,9999-12-31\n7,a,2019-07-01,9999-12-31\n8,a,2019-07-01,3000-12-31\n9,a,2019-06-20,2019-07-"
           "01\n"),
       .layout = "monthly",
       .endDate = "exclusive"},
      progress);
  std::set<std::string> found;
  for (const std::vector<Value>& row : SqliteWarehouse(dataset).query(scriptOf(dataset, {Kind::Audit}).toStdString()))
    found.insert(row[1].value_or("") + ' ' + row[0].value_or(""));
  EXPECT_THAT(found,
              testing::ElementsAre(" missing-key", "2 bad-date", "3 empty-interval", "4 crosses-month", "5 stale-open",
                                   "6 overlap", "7 duplicate-row", "7 open-twice", "7 overlap", "8 mixed-open-ends"));
}

}  // namespace
}  // namespace zl::test
