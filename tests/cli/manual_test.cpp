// Runs every command that the READMEs and the manual show, on the samples under the names that they use.
#include <gmock/gmock.h>

#include <QProcess>
#include <QRegularExpression>
#include <filesystem>

#include "core/io/columnar/load_plugin.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

QStringList commandsIn(const std::string& page) {
  static const QRegularExpression command(QStringLiteral("^(zipperlab(-cli)? .*?)( +(#|\\|\\|) .*)?$"),
                                          QRegularExpression::MultilineOption);
  QStringList commands;
  const QString text = QString::fromStdString(contentsOf(SOURCE_DIR "/" + QString::fromStdString(page)));
  for (const QRegularExpressionMatch& match : command.globalMatch(QString(text).remove("\\\n")))
    commands << match.captured(1);
  return commands;
}

std::vector<std::string> pagesWithCommands() {
  std::vector<std::string> pages{"README.md", "README.zh-CN.md"};
  for (const QString& name : QDir(SOURCE_DIR "/docs").entryList({"*.md"})) {
    if (const std::string page = "docs/" + name.toStdString(); !commandsIn(page).isEmpty()) pages.push_back(page);
  }
  return pages;
}

class Manual : public testing::TestWithParam<std::string> {
 protected:
  void copy(const char* from, const char* to) {
    std::filesystem::copy(std::filesystem::path(SOURCE_DIR) / from, scratch_.path(to).toStdString(),
                          std::filesystem::copy_options::recursive);
  }

  void run(const QString& command) {
    QStringList arguments = QProcess::splitCommand(command);
    const bool isWindow = arguments.takeFirst() == u"zipperlab";
    if (isWindow && !arguments.contains("--screenshot")) arguments << "--screenshot" << "window.png";
    QProcess program;
    program.setWorkingDirectory(scratch_.path());
    program.start(isWindow ? WINDOW_PATH : CLI_PATH, arguments);
    ASSERT_TRUE(program.waitForFinished(-1));
    const bool mayFind = QStringList{"audit", "diff", "rollup"}.contains(arguments.front());
    EXPECT_TRUE(program.exitStatus() == QProcess::NormalExit && program.exitCode() <= (mayFind ? 1 : 0))
        << command.toStdString() << '\n'
        << program.readAllStandardError().toStdString();
  }

 private:
  Scratch scratch_;
};

TEST_P(Manual, ShowsCommandsThatWork) {
  copy("resources/samples/catalog", ".");
  copy("resources/samples/users/dimension.csv", "users.csv");
  copy("resources/samples/users/binlog.csv", "binlog.csv");
  copy("resources/samples/users/user_link.csv", "user_link.csv");
  copy("tests/recordings/mysql-5.7/binlog", "binlog");
  copy("tests/recordings/mysql-5.7/dimension.csv", "items.csv");
  copy("tests/recordings/mysql-5.7/schema.sql", "item.sql");
  run("zipperlab-cli convert --table user_link.csv --format hive-text -o user_link");

  const QStringList commands = commandsIn(GetParam());
  ASSERT_FALSE(commands.isEmpty());
  for (const QString& command : commands) {
    if (hasColumnarPlugin() || !command.contains(".parquet")) run(command);
  }
}

INSTANTIATE_TEST_SUITE_P(Page, Manual, testing::ValuesIn(pagesWithCommands()), [](const auto& page) {
  return QString::fromStdString(page.param).replace(QRegularExpression("\\W"), "_").toStdString();
});

}  // namespace
}  // namespace zl::test
