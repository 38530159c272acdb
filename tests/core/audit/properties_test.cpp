#include <gmock/gmock.h>

#include "core/engine/fold.h"
#include "core/engine/mistaken_run.h"
#include "core/project/debugging.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

std::string finalTable(const Workspace& workspace) {
  return csvOf(*workspace.dataset, workspace.history.tableAt(workspace.history.lastStep()));
}

/// Whether each day's rows are the model's, worked out without the audit.
bool keepsThePromise(const Workspace& workspace, const RandomSource& source) {
  const TableView table = workspace.history.tableAt(workspace.history.lastStep());
  Versions rows;
  for (const auto& [day, state] : source.truth()) {
    std::multiset<std::string> stored;
    std::multiset<std::string> expected;
    for (const auto& [key, row] : state) expected.insert(row[0] + ',' + row[1] + ',' + row[2] + ',' + row[3]);
    for (KeyIndex key = 0; key < workspace.dataset->keyCount(); ++key) {
      validOn(table, day)(key, rows);
      for (const Version& row : rows) stored.emplace(row.image());
    }
    if (stored != expected) return false;
  }
  return true;
}

TEST(Audit, ACorrectTableHasNoFindingAfterAnyJobOrWithAnyPartOfItsSource) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomSource source(seed);
    Progress progress;
    const SharedWorkspace open = openWorkspace(source.options(), progress);
    for (StepIndex step = 0; step <= open->history.lastStep(); step += 5)
      ASSERT_TRUE(auditTable(tableAt(*open, step), true, progress).findings.empty());

    InputOptions options = source.options();
    options.table = source.scratch().write("table.csv", finalTable(*open));
    ASSERT_TRUE(auditFile(options, true, progress).verdict.audit->findings.empty());
    const Day from = source.randomDay();
    options.dimension.reset();
    options.loadedOn = toText(from - 1);
    source.scratch().write("binlog.csv", source.log([&](Day day) { return day >= from; }));
    ASSERT_TRUE(auditFile(options, true, progress).verdict.audit->findings.empty());
    options.changes.clear();
    ASSERT_TRUE(auditFile(options, false, progress).verdict.audit->findings.empty());
  }
}

TEST(Audit, ATableIsPassedOnItsShapeOnlyIfAllOfItWouldBe) {
  std::size_t passed = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomSource source(seed);
    source.varyStorage();
    Progress progress;
    QStringList lines = QString::fromStdString(finalTable(*openWorkspace(source.options(), progress)))
                            .replace("two\n", "two ")
                            .split(u'\n');
    const int line = 1 + source.below(static_cast<int>(lines.size()) - 1);
    if (seed % 4 == 0) lines.removeAt(line);
    if (seed % 4 == 1) lines << lines[line];
    if (seed % 4 == 2)
      lines[line].replace(0, std::max<qsizetype>(0, lines[line].indexOf(u',')), lines[line].isEmpty() ? "" : "\\N");
    const InputOptions options{.table = source.scratch().write("table.csv", lines.join(u'\n').toStdString()),
                               .key = source.options().key};
    const auto kindsIn = [&](const Dataset& dataset) {
      const Audit audit = auditTable(storedTableOf(dataset), false, progress);
      std::multiset<FindingKind> kinds;
      for (const Findings& some : {audit.findings, audit.notes}) {
        for (const Finding& finding : some) kinds.insert(finding.kind);
      }
      return std::tuple(audit.findings.empty(), kinds, dataset.conventions.summary());
    };
    const auto shape = kindsIn(loadTablePart(options, {.shapeOnly = true}, progress));
    if (!std::get<bool>(shape)) continue;
    ASSERT_EQ(shape, kindsIn(loadDataset(options, progress))) << "seed " << seed;
    ++passed;
  }
  EXPECT_GT(passed, 60);
}

class EachMistake : public testing::TestWithParam<MistakeInfo> {};

TEST_P(EachMistake, IsFoundNamedAndMended) {
  const MistakeKind kind = GetParam().kind;
  // These two do harm only with a partner.
  const bool needsPartner = kind == MistakeKind::MonthScoped || kind == MistakeKind::NoCompare;
  unsigned harmful = 0;
  for (unsigned seed = 0; seed < 400 && harmful < 8; ++seed) {
    RandomSource source(seed, true);
    if (kind == MistakeKind::WrongTimeZone) source.cutInZone();
    Mistakes mistakes{source.randomMistake(kind)};
    if (kind == MistakeKind::MonthScoped)
      mistakes = {{MistakeKind::CloseoutSkipped, std::nullopt}, {kind, std::nullopt}};
    if (kind == MistakeKind::NoCompare)
      mistakes.push_back({MistakeKind::DayRunTwice, mistakes[0].day.value_or(source.randomDay())});
    SCOPED_TRACE(toText(mistakes).toStdString() + " seed " + std::to_string(seed));
    Progress progress;
    const SharedWorkspace correct = openWorkspace(source.options(), progress);
    const auto impossible = [&](const Mistake& mistake) {
      return MistakenRuns(*correct->dataset).whyImpossible(mistake, source.until()).has_value();
    };
    if (std::ranges::any_of(mistakes, impossible) || source.until() - source.loadedOn() > 35) continue;
    const SharedWorkspace broken = withMistakes(*correct, mistakes, progress);

    InputOptions options = source.options();
    options.table = source.scratch().write("table.csv", finalTable(*broken));
    options.ids = "all";
    const AuditedFile file = auditFile(options, false, progress);
    const Audit& audit = *file.verdict.audit;
    ASSERT_TRUE(!audit.findings.empty() || keepsThePromise(*broken, source));
    if (audit.findings.empty()) continue;
    ++harmful;

    const Diagnosis diagnosis = findCauses(file.dataset, audit, file.verdict.rerunDay, progress);
    ASSERT_FALSE(diagnosis.causes.empty());
    const auto isNamed = [&](const Cause& cause) {
      return cause.exact && (needsPartner || cause.mistakes().front().kind == kind);
    };
    ASSERT_TRUE(std::ranges::any_of(diagnosis.causes, isNamed)) << diagnosisLines(diagnosis).join(u'\n').toStdString();
    for (const Cause& cause : diagnosis.causes)
      ASSERT_EQ(finalTable(*withMistakes(*correct, cause.mistakes(), progress)), finalTable(*broken));

    const SharedWorkspace stored = openWorkspace(options, progress);
    const Repair repair = repairTable(*stored, {}, progress);
    ASSERT_TRUE(repair.unresolved.findings.empty());
    ASSERT_TRUE(keepsThePromise(*repair.workspace, source));
    ASSERT_TRUE(repairTable(*repair.workspace, {}, progress).workspace->history.jobs.back().repair->empty());

    // Closing rows a day late gives the table a day that the log does not reach.
    if (file.dataset.tableDays.last > source.until()) continue;
    ASSERT_TRUE(file.verdict.rerunDay);
    const auto mends = [&](Day from) {
      const SharedWorkspace rerun = rerunFrom(*stored, from, progress);
      return auditTable(tableAt(*rerun, rerun->history.lastStep()), false, progress).findings.empty();
    };
    ASSERT_TRUE(mends(*file.verdict.rerunDay));
    ASSERT_TRUE(*file.verdict.rerunDay == source.until() || !mends(*file.verdict.rerunDay + 1));
  }
  EXPECT_GE(harmful, 3U);
}

INSTANTIATE_TEST_SUITE_P(Audit, EachMistake, testing::ValuesIn(allMistakes().begin(), allMistakes().end()),
                         [](const auto& named) { return QString(named.param.name).replace(u'-', u'_').toStdString(); });

TEST(Repair, WithPartOfTheLogItChangesNoDayThatWasRight) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomSource source(seed, true);
    Progress progress;
    const Day bad = source.randomDay();
    const SharedWorkspace broken =
        withMistakes(*openWorkspace(source.options(), progress), {{MistakeKind::DaySkipped, bad}}, progress);
    const DayRange logged{std::max(source.loadedOn() + 1, bad - source.below(5)),
                          std::min(source.until(), bad + source.below(20))};
    InputOptions options = source.options();
    options.table = source.scratch().write("table.csv", finalTable(*broken));
    options.dimension.reset();
    options.ids = "all";
    options.loadedOn = toText(logged.first - 1);
    options.until = toText(logged.last);
    source.scratch().write("binlog.csv", source.log([&](Day day) { return logged.contains(day); }));

    const Repair repair = repairTable(*openWorkspace(options, progress), {}, progress);
    const Dataset& dataset = *repair.workspace->dataset;
    const TableView repaired = repair.workspace->history.tableAt(repair.workspace->history.lastStep());
    const Dataset right = loadDataset(
        [&] {
          source.scratch().write("binlog.csv", source.log([](Day) { return true; }));
          return source.options();
        }(),
        progress);
    for (Day day = source.loadedOn(); day <= std::max(dataset.tableDays.last, logged.last); ++day) {
      const std::string wanted = day <= logged.last ? csvOf(snapshotStream(right, builtTable(right), day))
                                                    : csvOf(snapshotStream(dataset, dataset.storedTable(), day));
      ASSERT_EQ(csvOf(snapshotStream(dataset, repaired, day)), wanted) << toText(day).toStdString();
    }
  }
}

}  // namespace
}  // namespace zl::test
