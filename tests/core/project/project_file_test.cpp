#include "core/project/file/project_file.h"

#include <gmock/gmock.h>

#include <QProcess>
#include <QThread>

#include "core/base/error.h"
#include "core/engine/mistaken_run.h"
#include "core/io/sqlite.h"
#include "core/project/debugging.h"
#include "core/project/generate.h"
#include "core/project/sandbox.h"
#include "tests/support/random_source.h"
#include "tests/support/small_disk.h"

namespace zl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string tableAfter(const Workspace& workspace, StepIndex step) {
  return csvOf(*workspace.dataset, workspace.history.tableAt(step));
}
std::string finalTable(const Workspace& workspace) { return tableAfter(workspace, workspace.history.lastStep()); }

TEST(ProjectFile, ItReopensWithEveryStepTheSameAndNoOtherFile) {
  for (unsigned seed = 0; seed < 34; ++seed) {
    SCOPED_TRACE(seed);
    const Scratch elsewhere;
    Progress progress;
    SharedWorkspace saved;
    {
      RandomSource source(seed);
      if (seed % 3 == 0) source.varyStorage();
      saved = openWorkspace(source.options(), progress);
      const Mistake mistake = source.randomMistake(allMistakes()[seed % allMistakes().size()].kind);
      if (!MistakenRuns(*saved->dataset).whyImpossible(mistake, source.until()))
        saved = withMistakes(*saved, {mistake}, progress);
      if (seed % 2 == 0) saved = repairTable(*saved, {}, progress).workspace;
      saved = editLog(*saved, saved->history.lastStep(), {{}, suggestChange(*saved->dataset, 0, source.randomDay())},
                      progress)
                  .workspace;
      if (seed % 4 < 2) saved = rerunFrom(*saved, saved->suggestedRerunDay({}), progress);
      saveProject({saved, 3, {{"any", "thing"}}}, elsewhere.path("p.zlab"), progress);
    }
    const Project project = openProject(elsewhere.path("p.zlab"), progress);
    EXPECT_EQ(project.cursor, 3);
    EXPECT_EQ(project.view["any"], "thing");
    EXPECT_EQ(project.workspace->staleDays, saved->staleDays);
    EXPECT_EQ(project.workspace->mistakes, saved->mistakes);
    ASSERT_EQ(project.workspace->history.steps.size(), saved->history.steps.size());
    for (const JobRun& job : saved->history.jobs)
      ASSERT_EQ(tableAfter(*project.workspace, job.lastStep), tableAfter(*saved, job.lastStep));
    EXPECT_EQ(QDir(elsewhere.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
              QStringList("p.zlab"));
  }
}

/// It has a stored table, its source, a repair, an edit and a rerun.
TEST(ProjectFile, OneSavedInFormatOneStillOpens) {
  Progress progress;
  const Project project = openProject(SOURCE_DIR "/tests/saved/project-1.zlab", progress);
  EXPECT_EQ(project.workspace->history.jobAt(project.cursor).run, 2);
  EXPECT_TRUE(project.workspace->history.jobs[1].repair);
  EXPECT_THAT(finalTable(*project.workspace),
              HasSubstr("\n1002,Li,上海,021 0102,2019-04-02 17:30:05,2019-08-02,9999-12-31\n"));
}

/// It has a captured log that lost a change, and the wrong time zone.
TEST(ProjectFile, OneSavedInFormatTwoStillOpens) {
  Progress progress;
  const Project project = openProject(QStringLiteral(SOURCE_DIR "/tests/saved/project-2.zlab"), progress);
  const Dataset& dataset = *project.workspace->dataset;
  EXPECT_EQ(finalTable(*project.workspace),
            "id,city,start_date,end_date\n1,a,2019-06-29,2019-07-01\n1,c,2019-07-01,9999-12-31\n");
  EXPECT_EQ(dataset.zoneSummary(), "Days are cut in UTC+08. In UTC, 1 change would fall on another day.");
  EXPECT_THAT(dataset.allNotices().join(u' ').toStdString(), HasSubstr("contradict the earlier state: maxwell.json:1"));
}

TEST(ProjectFile, DamageIsToldAndNeverMisread) {
  const Scratch scratch;
  Progress progress;
  const std::string sound = contentsOf(SOURCE_DIR "/tests/saved/project-1.zlab");
  const auto open = [&](const std::string& bytes) {
    return finalTable(*openProject(scratch.write("p.zlab", bytes), progress).workspace);
  };
  const std::string expected = open(sound);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < sound.size(); at += sound[at] == 0 ? 7 : 97) {
    if (sound[at] == 0) continue;
    std::string damaged = sound;
    damaged[at] ^= 0x11;
    try {
      ASSERT_EQ(open(damaged), expected) << at;
    } catch (const UserError& error) {
      ++refused;
      EXPECT_THAT(error.what(), HasSubstr("p.zlab"));
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_THROW(open(sound.substr(0, sound.size() / 2)), UserError);
  EXPECT_THAT([&] { open("id,name\n"); }, ThrowsMessage<UserError>(HasSubstr("not a ZipperLab project")));
  SqliteFile(scratch.write("new.zlab", sound), SqliteFile::Mode::Create, {}).run("PRAGMA user_version = 7");
  EXPECT_THAT([&] { openProject(scratch.path("new.zlab"), progress); },
              ThrowsMessage<UserError>(HasSubstr("has format 7")));
}

TEST(ProjectFile, AFullDiskLeavesTheOldOneAndNothingElse) {
  const Scratch scratch;
  Progress progress;
  const std::string old = contentsOf(SOURCE_DIR "/tests/saved/project-1.zlab");
  const QString path = scratch.write("p.zlab", old);
  const Project project = openProject(path, progress);
  const SmallDisk disk;
  EXPECT_THAT([&] { saveProject(project, path, progress); }, ThrowsMessage<UserError>(HasSubstr("free space")));
  EXPECT_TRUE(contentsOf(path) == old);
  EXPECT_EQ(QDir(scratch.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
            QStringList("p.zlab"));
}

TEST(ProjectFile, AKillDuringASaveLeavesTheOldOrTheNew) {
  const Scratch scratch;
  Progress progress;
  const InputOptions source = generateSource({.ids = 20'000, .days = 20}, scratch.path("data"), progress);
  const std::string old = contentsOf(SOURCE_DIR "/tests/saved/project-1.zlab");
  const std::size_t newKeys = openWorkspace(source, progress)->dataset->keyCount();
  int olds = 0;
  int news = 0;
  for (int round = 0; round < 20 || news == 0; ++round) {
    const QString folder = QString("try%1").arg(round);
    const QString path = scratch.write(folder + "/p.zlab", old);
    QProcess program;
    program.setStandardOutputFile(QProcess::nullDevice());
    program.start(CLI_PATH, {"simulate", "--dimension", source.dimension.value_or(QString()), "--changes",
                             source.changes.front(), "--save", path});
    const auto isSaving = [&] {
      return !QDir(scratch.path(folder)).entryList({".zipperlab-*"}, QDir::Dirs | QDir::Hidden).isEmpty();
    };
    while (!isSaving() && !program.waitForFinished(0) && program.state() != QProcess::NotRunning) continue;
    QThread::usleep(round * round * 60);
    program.kill();
    program.waitForFinished();
    const std::size_t keys = openProject(path, progress).workspace->dataset->keyCount();
    ASSERT_TRUE(keys == 11 || keys == newKeys);
    ++(keys == 11 ? olds : news);
    ASSERT_LT(round, 200);
  }
  EXPECT_GT(olds, 0);
}

}  // namespace
}  // namespace zl::test
