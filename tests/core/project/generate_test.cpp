#include "core/project/generate.h"

#include <gmock/gmock.h>

#include "core/engine/statistics.h"
#include "core/project/load.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

TEST(Generate, TheSeedAloneDecidesTheBytes) {
  const Scratch scratch;
  Progress progress;
  const auto logOf = [&](std::uint64_t seed) {
    return contentsOf(generateSource({.seed = seed}, scratch.path("data"), progress).changes.front());
  };
  const std::string first = logOf(7);
  EXPECT_NE(logOf(8), first);
  EXPECT_EQ(logOf(7), first);
}

TEST(Generate, TheFilesAloneOpenCleanlyWithTheSizeAndRatesAskedFor) {
  const Scratch scratch;
  Progress progress;
  for (const Recipe recipe : {Recipe{1, 1, 0}, {3, 200, 1, 50, 100}, {1000, 30, 2, 10, 2}, {1000, 5, 3, 1, 0}}) {
    const InputOptions written = generateSource(recipe, scratch.path(), progress);
    const Dataset dataset = loadDataset({.dimension = written.dimension, .changes = written.changes}, progress);
    EXPECT_THAT(dataset.allNotices(), testing::IsEmpty());
    EXPECT_EQ(dataset.latest().until - dataset.loadedOn, recipe.days);
    const Statistics statistics = measure(dataset, progress);
    EXPECT_EQ(statistics.rowsValid.front(), recipe.ids);
    if (recipe.ids < 1000) continue;
    EXPECT_EQ(statistics.changes[1].back(), recipe.changeRate * 10);
    EXPECT_EQ(statistics.changes[2].back(), recipe.deleteRate * 10);
  }
}

}  // namespace
}  // namespace zl::test
