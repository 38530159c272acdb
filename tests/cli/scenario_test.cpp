// Runs each file in tests/cli/scenarios through the real program. docs/development.md describes their format.
#include <gmock/gmock.h>

#include <QDir>
#include <QProcess>

#include "tests/support/scratch.h"

namespace zl::test {
namespace {

QDir scenarioFolder() { return {QStringLiteral(SOURCE_DIR "/tests/cli/scenarios")}; }

std::vector<std::string> scenarioNames() {
  std::vector<std::string> names;
  for (const QFileInfo& file : scenarioFolder().entryInfoList({"*.txt"}))
    names.push_back(file.baseName().toStdString());
  return names;
}

void expectRun(const Scratch& scratch, const QString& command, const QStringList& expectations) {
  SCOPED_TRACE(command.toStdString());
  QStringList arguments = QProcess::splitCommand(command);
  arguments.replaceInStrings("''", "");
  QProcess program;
  program.setWorkingDirectory(scratch.path());
  program.start(QStringLiteral(CLI_PATH), arguments);
  ASSERT_TRUE(program.waitForFinished());
  ASSERT_EQ(program.exitStatus(), QProcess::NormalExit);
  const std::string output = program.readAllStandardOutput().toStdString();
  const std::string errors = program.readAllStandardError().toStdString();

  std::string exactOutput;
  bool partial = false;
  int status = 0;
  for (const QString& line : expectations) {
    const std::string rest = line.mid(2).toStdString();
    if (line.startsWith("? ")) {
      status = std::stoi(rest);
    } else if (line.startsWith("! ")) {
      EXPECT_THAT(errors, testing::HasSubstr(rest));
    } else if (line.startsWith("~ ")) {
      partial = true;
      EXPECT_THAT(output, testing::HasSubstr(rest));
    } else {
      exactOutput += line.toStdString() + '\n';
    }
  }
  EXPECT_EQ(program.exitCode(), status) << errors;
  EXPECT_TRUE(partial || output == exactOutput) << "wanted\n" << exactOutput << "but got\n" << output;
}

class Scenario : public testing::TestWithParam<std::string> {};

TEST_P(Scenario, GivesWhatItSays) {
  const Scratch scratch;
  QStringList lines =
      QString::fromStdString(contentsOf(scenarioFolder().filePath(QString::fromStdString(GetParam() + ".txt"))))
          .split(u'\n');
  lines.removeIf([](const QString& line) { return line.isEmpty() || line.startsWith("# "); });
  const auto startsSection = [](const QString& line) {
    return line.startsWith("--- ") || line.startsWith("=== ") || line.startsWith("$ ");
  };
  for (auto head = lines.cbegin(); head != lines.cend();) {
    const auto end = std::find_if(head + 1, lines.cend(), startsSection);
    const QStringList body(head + 1, end);
    const std::string text = body.isEmpty() ? "" : body.join(u'\n').replace(u'␁', u'\x01').toStdString() + '\n';
    if (head->startsWith("--- ")) {
      scratch.write(head->mid(4), text);
    } else if (head->startsWith("=== ")) {
      EXPECT_EQ(QFile::exists(scratch.path(head->mid(4))) ? scratch.read(head->mid(4)) : "(no file)\n", text)
          << head->toStdString();
    } else {
      expectRun(scratch, head->mid(2), body);
    }
    head = end;
  }
}

INSTANTIATE_TEST_SUITE_P(Cli, Scenario, testing::ValuesIn(scenarioNames()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace zl::test
