#include "core/project/sandbox.h"

#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/engine/fold.h"
#include "core/project/checkpoint.h"
#include "core/project/exports.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

std::string finalTable(const Workspace& workspace) {
  return csvOf(*workspace.dataset, workspace.history.tableAt(workspace.history.lastStep()));
}

std::multiset<std::string> changesOf(const Dataset& dataset) {
  std::multiset<std::string> changes;
  for (KeyIndex key = 0; key < dataset.keyCount(); ++key) {
    for (const Record* change : dataset.latest().changes.of(key))
      changes.insert(std::string(change->image()) + (toText(change->type) + toText(change->day())).toStdString());
  }
  return changes;
}

LogEdit randomEdit(RandomSource& source, const Dataset& dataset) {
  const auto key = static_cast<KeyIndex>(source.below(static_cast<int>(dataset.keyCount())));
  const Records changes = dataset.latest().changes.of(key);
  const Record* existing = changes.empty() ? nullptr : changes[source.below(static_cast<int>(changes.size()))];
  LogEdit edit;
  if (existing && existing->type != RecordType::Loaded && source.below(3) > 0)
    edit.removed = draftOf(dataset, *existing);
  if (edit.removed && source.below(3) == 0) return edit;
  ChangeDraft added = edit.removed.value_or(suggestChange(dataset, key, source.randomDay() + source.below(3)));
  if (source.below(2) == 0) added.when = source.randomDay();
  if (source.below(4) == 0) added.values[0] = std::to_string(500 + source.below(3));
  added.values[2] = source.below(4) == 0 ? Value() : "a,\"" + std::to_string(source.below(9));
  edit.added = added;
  return edit;
}

TEST(Sandbox, AfterAnyEditsAndTheirRerunTheTableIsThatOfTheExportedLog) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    RandomSource source(seed, true);
    Progress progress;
    SharedWorkspace workspace = openWorkspace(source.options(), progress);
    std::vector<std::pair<Checkpoint, std::string>> past;
    for (int round = 0; round < 8; ++round) {
      const auto cursor = static_cast<StepIndex>(source.below(static_cast<int>(workspace->history.steps.size())));
      past.emplace_back(Checkpoint(*workspace, cursor), finalTable(*workspace));
      const std::string seen = csvOf(*workspace->dataset, workspace->history.tableAt(cursor));
      const std::multiset<std::string> before = changesOf(*workspace->dataset);
      const LogEdit edit = randomEdit(source, *workspace->dataset);
      workspace = editLog(*workspace, cursor, edit, progress).workspace;

      ASSERT_EQ(csvOf(*workspace->dataset, workspace->history.tableAt(cursor)), seen) << "seed " << seed;
      std::vector<std::string> lost;
      const std::multiset<std::string> after = changesOf(*workspace->dataset);
      std::ranges::set_difference(before, after, std::back_inserter(lost));
      ASSERT_LE(lost.size(), edit.removed ? 1 : 0) << "seed " << seed;
      ASSERT_EQ(after.size() + edit.removed.has_value(), before.size() + edit.added.has_value()) << "seed " << seed;
      if (!workspace->staleDays.empty() && (round == 7 || source.below(3) == 0))
        workspace = rerunFrom(*workspace, workspace->suggestedRerunDay({}), progress);
    }

    InputOptions options = source.options();
    options.changes = QStringList(source.scratch().write("edited.csv", csvOf(logStream(*workspace->dataset))));
    options.until = toText(workspace->dataset->latest().until);
    options.orderBy.reset();
    const Dataset reread = loadDataset(options, progress);
    ASSERT_EQ(finalTable(*workspace), csvOf(reread, builtTable(reread))) << "seed " << seed;
    for (const auto& [checkpoint, table] : past)
      ASSERT_EQ(finalTable(*checkpoint.restore(progress)), table) << "seed " << seed;
  }
}

TEST(Sandbox, ATableWithNoLogTakesChangesAfterItsLastDay) {
  const Scratch scratch;
  Progress progress;
  const InputOptions options{
      .table = scratch.write("t.csv",
                             "id,city,start_date,end_date\n1,a,2019-06-20,9999-12-31\n2,b,2019-06-22,9999-12-31\n")};
  const SharedWorkspace opened = openWorkspace(options, progress);
  ChangeDraft draft = suggestChange(*opened->dataset, 0, Day(0));
  draft.values[1] = "c";
  const SharedWorkspace edited = editLog(*opened, 0, {{}, draft}, progress).workspace;
  EXPECT_EQ(
      finalTable(*rerunFrom(*edited, edited->suggestedRerunDay({}), progress)),
      "id,city,start_date,end_date\n1,a,2019-06-20,2019-06-23\n1,c,2019-06-23,9999-12-31\n2,b,2019-06-22,9999-12-31\n");

  draft.when = draft.when - Moment::perDay;
  EXPECT_THAT([&] { editLog(*opened, 0, {{}, draft}, progress); },
              testing::ThrowsMessage<UserError>(testing::HasSubstr("only on 2019-06-23")));
}

}  // namespace
}  // namespace zl::test
