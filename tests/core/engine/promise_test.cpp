#include <gmock/gmock.h>

#include "core/engine/fold.h"
#include "core/project/load.h"
#include "core/project/workspace.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

constexpr unsigned seeds = 150;

/// The tracked columns of each row, which are what the promise is about.
std::vector<std::string> trackedRows(const Dataset& dataset, const TableView& table, Day day) {
  std::vector<std::string> found;
  Versions rows;
  for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
    validOn(table, day)(key, rows);
    for (const Version& row : rows) {
      const Image image = row.image();
      found.emplace_back(dataset.schema.tracksEverything() ? image
                                                           : image.substr(0, image.size() - fieldAt(image, 3).size()));
    }
  }
  return found;
}

TEST(Promise, EachDaysRowsAreTheSourceOnThatDay) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomSource source(seed);
    Progress progress;
    const Dataset dataset = loadDataset(source.options(), progress);
    const TableView table = builtTable(dataset);
    for (const auto& [day, state] : source.truth()) {
      std::vector<std::string> expected;
      for (const auto& [key, row] : state)
        expected.push_back(row[0] + ',' + row[1] + ',' + row[2] + ',' + (source.options().ignore ? "" : row[3]));
      ASSERT_THAT(trackedRows(dataset, table, day), testing::UnorderedElementsAreArray(expected)) << "seed " << seed;
    }
  }
}

TEST(Promise, RowsSplitOnlyAtAChangeOrACloseOut) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomSource source(seed);
    Progress progress;
    const Dataset dataset = loadDataset(source.options(), progress);
    const bool monthly = source.options().layout == u"monthly";
    Versions rows;
    for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
      builtTable(dataset)(key, rows);
      for (std::size_t at = 0; at < rows.size(); ++at) {
        const Day start = rows[at].interval.start.day();
        const Day lastDay = std::min(rows[at].interval.end.day() - 1, source.until());
        ASSERT_LE(start, lastDay) << "seed " << seed;
        ASSERT_TRUE(!monthly || start.civil().month == lastDay.civil().month) << "seed " << seed;
        const bool repeats = at > 0 && rows[at - 1].interval.end == start &&
                             dataset.schema.sameTracked(rows[at - 1].image(), rows[at].image());
        ASSERT_TRUE(!repeats || (monthly && start.civil().day == 1)) << "seed " << seed;
      }
    }
  }
}

TEST(Simulator, LeavesTheTableThatTheFoldBuilds) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomSource source(seed);
    Progress progress;
    const SharedWorkspace open = openWorkspace(source.options(), progress);
    ASSERT_EQ(csvOf(*open->dataset, open->history.tableAt(open->history.lastStep())),
              csvOf(*open->dataset, builtTable(*open->dataset)))
        << "seed " << seed;
  }
}

TEST(Rerun, ACorrectedDayGivesTheTableOfTheCompleteLogAndKeepsTheBadRun) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomSource source(seed, true);
    Progress progress;
    const Dataset complete = loadDataset(source.options(), progress);
    const Day lost = source.randomDay();
    source.scratch().write("binlog.csv", source.log([&](Day day) { return day != lost; }));
    const SharedWorkspace bad = openWorkspace(source.options(), progress);
    const QString correction = source.scratch().write("fix.csv", source.log([&](Day day) { return day == lost; }));

    const SharedWorkspace mended =
        rerunFrom(*correctLog(*bad, {correction}, progress), lost - source.below(3), progress);
    const auto tableAt = [](const SharedWorkspace& open, StepIndex step) {
      return csvOf(*open->dataset, open->history.tableAt(step));
    };
    ASSERT_EQ(tableAt(mended, mended->history.lastStep()), csvOf(complete, builtTable(complete))) << "seed " << seed;
    ASSERT_EQ(tableAt(mended, bad->history.lastStep()), tableAt(bad, bad->history.lastStep())) << "seed " << seed;
    ASSERT_TRUE(mended->staleDays.empty());
  }
}

TEST(Rerun, AnExportedTableNeedsOnlyTheEndOfTheLog) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomSource source(seed, true);
    Progress progress;
    const Dataset complete = loadDataset(source.options(), progress);
    const std::string table = csvOf(complete, builtTable(complete));
    const Day from = source.randomDay();
    InputOptions options = source.options();
    options.dimension.reset();
    options.loadedOn = toText(from - 1);
    options.table = source.scratch().write("table.csv", table);
    source.scratch().write("binlog.csv", source.log([&](Day day) { return day >= from; }));

    const SharedWorkspace rerun = rerunFrom(*openWorkspace(options, progress), from, progress);
    ASSERT_EQ(csvOf(*rerun->dataset, rerun->history.tableAt(rerun->history.lastStep())), table) << "seed " << seed;
  }
}

}  // namespace
}  // namespace zl::test
