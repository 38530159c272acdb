#include "core/engine/statistics.h"

#include <gmock/gmock.h>

#include <numeric>

#include "core/project/load.h"
#include "core/project/workspace.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

using testing::ElementsAre;

TEST(Statistics, EachLayoutsFiguresAreThoseOfRunningItsJobs) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    RandomSource source(seed, true);
    InputOptions& options = source.options();
    options.openEnd.reset();
    Progress progress;
    const Statistics statistics = measure(loadDataset(options, progress), progress);
    for (const auto& [layout, storage] :
         {std::pair("monthly", statistics.monthly), {"continuous", statistics.continuous}}) {
      options.layout = layout;
      const SharedWorkspace run = openWorkspace(options, progress);
      const History& history = run->history;
      const std::vector<std::uint32_t> atEnd = history.partitionSizes(history.lastStep());
      std::size_t copied = 0;
      for (std::size_t day = 0; const JobRun& job : history.jobs) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << layout << ", day " << day);
        const std::vector<std::uint32_t> sizes = history.partitionSizes(job.lastStep);
        ASSERT_EQ(storage.rows[day], std::accumulate(sizes.begin(), sizes.end(), 0U));
        ASSERT_EQ(storage.partitions[day], std::ssize(sizes) - std::ranges::count(sizes, 0U));
        const std::string text = csvOf(*run->dataset, history.tableAt(job.lastStep));
        ASSERT_EQ(storage.bytes[day], text.size() - text.find('\n') - 1);
        int read = 0;
        for (std::size_t at = 0; at < atEnd.size(); ++at)
          read += atEnd[at] > 0 && history.partitions[at].serves(job.day) ? 1 : 0;
        ASSERT_EQ(storage.partitionsRead[day], read);
        ASSERT_EQ(statistics.rowsValid[day], source.truth().at(job.day).size());
        ASSERT_EQ(statistics.copies.rows[day++], copied += source.truth().at(job.day).size());
      }
    }
  }
}

TEST(Statistics, ATableAloneImpliesItsChangesAndTheirColumns) {
  const Scratch scratch;
  Progress progress;
  const InputOptions options{.table = scratch.write("t.csv",
                                                    "id,a,b,start_date,end_date\n"
                                                    "1,x,p,2019-06-29,2019-07-01\n1,x,p,2019-07-01,2019-07-02\n"
                                                    "1,y,p,2019-07-02,9999-12-31\n2,x,q,2019-06-30,2019-07-01\n")};
  const Statistics statistics = measure(loadDataset(options, progress), progress);
  EXPECT_THAT(statistics.changes,
              ElementsAre(ElementsAre(0, 1, 0, 0), ElementsAre(0, 0, 0, 1), ElementsAre(0, 0, 1, 0)));
  EXPECT_THAT(statistics.rowsEndingLater, ElementsAre(3, 3, 2, 1));
  EXPECT_EQ(statistics.versionsPerKey[0].example, 1);
  EXPECT_EQ(statistics.versionsPerKey[1].count, 1);
  EXPECT_EQ(statistics.versionsByColumn[1].count, 1);
  EXPECT_EQ(statistics.versionsByColumn[2].count, 0);
}

}  // namespace
}  // namespace zl::test
