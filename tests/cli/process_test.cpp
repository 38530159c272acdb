// What the program does with signals, pipes and the shell.
#include <gmock/gmock.h>

#include <QProcess>
#include <csignal>

#include "core/project/generate.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

using testing::HasSubstr;

std::string outputOf(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  EXPECT_TRUE(process.waitForFinished(-1));
  EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
  return process.readAllStandardOutput().toStdString();
}

QStringList namesIn(const QString& folder) {
  return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

TEST(Process, ASignalDuringAnExportLeavesTheOldFileAndNoDraft) {
  const Scratch scratch;
  Progress progress;
  const InputOptions source = generateSource({.ids = 100'000, .days = 40}, scratch.path("data"), progress);
  for (const int number : {SIGINT, SIGTERM}) {
    const QString old = scratch.write("输出 folder/table.xlsx", "old");
    QProcess program;
    program.start(CLI_PATH, {"build", "--dimension", source.dimension.value_or(QString()), "--changes",
                             source.changes.front(), "-o", old});
    while (namesIn(scratch.path("输出 folder")).size() < 2) ASSERT_FALSE(program.waitForFinished(2));
    kill(static_cast<pid_t>(program.processId()), number);
    program.waitForFinished(-1);
    EXPECT_EQ(program.exitStatus(), QProcess::CrashExit);
    EXPECT_EQ(namesIn(scratch.path("输出 folder")), QStringList{"table.xlsx"});
    EXPECT_EQ(contentsOf(old), "old");
  }
}

TEST(Process, AClosedPipeEndsItWithoutAWord) {
  const QString shop = SOURCE_DIR "/resources/samples/shop/";
  EXPECT_EQ(outputOf("bash", {"-c", R"({ "$0" build --dimension "$1" --changes "$2" 2>&3 | head -c 2; } 3>&1)",
                              CLI_PATH, shop + "dimension.csv", shop + "binlog.csv"})
                .substr(0, 3),
            "id");
}

TEST(Process, BashCompletesCommandsAndTheirOwnOptions) {
  const auto completed = [](const QStringList& words) {
    return outputOf("bash", QStringList{"-c", R"(source <("$0" --bash-completion); COMP_WORDS=(z "$@"); COMP_CWORD=$#
                                                 _zipperlab_cli; echo "${COMPREPLY[*]}")",
                                        CLI_PATH} +
                                words);
  };
  EXPECT_EQ(completed({"re"}), "rerun repair\n");
  EXPECT_EQ(completed({"snapshot", "--as"}), "--as-of --as-stored\n");
  EXPECT_EQ(completed({"build", "--as"}), "\n");
  EXPECT_EQ(completed({"build", "--layout", "c"}), "continuous\n");
  EXPECT_EQ(completed({"build", "--format", "hive-"}), "hive-orc hive-text\n");
  EXPECT_EQ(completed({"simulate", "--mistake", "day"}), "day-skipped day-run-twice\n");
}

TEST(Process, TheManPageHasEachCommandAndListsASharedOptionOnce) {
  const std::string page = outputOf(CLI_PATH, {"--man-page"});
  EXPECT_THAT(page, HasSubstr("\n.SS rollup\n"));
  EXPECT_EQ(QByteArray::fromStdString(page).count(R"(\fB\&\-\-loaded\-on\fR)"), 1);
}

}  // namespace
}  // namespace zl::test
