#include "core/sql/console/console.h"

#include <gmock/gmock.h>

#include <numeric>

#include "core/base/words.h"

#include "tests/support/random_source.h"

namespace zl::test {
namespace {

std::multiset<std::string> rowsFrom(const Workspace& workspace, StepIndex cursor, const QString& sql) {
  Progress progress;
  const QueryResult result = runQuery(workspace, cursor, sql, progress);
  std::multiset<std::string> rows;
  for (std::size_t row = 0; row < result.ends.size(); ++row) rows.emplace(result.row(row));
  return rows;
}

/// A materialised copy has no index, so nothing is pruned there.
TEST(Console, PruningChangesNoResult) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    RandomSource source(seed);
    if (seed % 2 == 0) source.varyStorage();
    Progress progress;
    const SharedWorkspace workspace = openWorkspace(source.options(), progress);
    const auto cursor = static_cast<StepIndex>(source.below(static_cast<int>(workspace->history.steps.size())));
    const std::vector<std::uint32_t> sizes = workspace->history.partitionSizes(cursor);
    ASSERT_EQ(rowsFrom(*workspace, cursor, "SELECT * FROM user_link").size(), std::reduce(sizes.begin(), sizes.end()));

    const QString day = toText(workspace->dataset->conventions.spell(source.randomDay()).value_or(""));
    QStringList sameKey;
    for (const std::size_t column : workspace->dataset->schema.key)
      sameKey << QString("a.%1 = b.%1").arg(toText(workspace->dataset->schema.names[column]));
    for (const QString& query :
         {QString("SELECT * FROM t WHERE start_date <= '%1' AND end_date > '%1'").arg(day),
          QString("SELECT * FROM t WHERE start_date = '%1' OR end_date >= '%1'").arg(day),
          "SELECT a.*, b.seq FROM user_binlog b JOIN t a ON a.start_date < b.pt_days AND " + sameKey.join(" AND ")}) {
      ASSERT_EQ(rowsFrom(*workspace, cursor, "WITH t AS NOT MATERIALIZED (SELECT * FROM user_link) " + query),
                rowsFrom(*workspace, cursor, "WITH t AS MATERIALIZED (SELECT * FROM user_link LIMIT -1) " + query))
          << "seed " << seed << ": " << query.toStdString();
    }
  }
}

TEST(Console, ACancelledQueryStops) {
  const RandomSource source(1);
  Progress progress;
  const SharedWorkspace workspace = openWorkspace(source.options(), progress);
  progress.cancel();
  EXPECT_THROW(
      runQuery(*workspace, 0, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n",
               progress),
      Cancelled);
}

}  // namespace
}  // namespace zl::test
