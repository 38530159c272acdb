#include <gmock/gmock.h>

#include <QProcess>

#include "core/project/filter.h"
#include "core/project/generate.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

using testing::HasSubstr;

Dataset datasetWithKeys(const std::vector<std::string>& keys) {
  const Scratch scratch;
  std::string text = "id,dt\n";
  for (const std::string& key : keys) text += key + ",2019-07-01\n";
  Progress progress;
  return loadDataset({.changes = {scratch.write("log.csv", text)}}, progress);
}

TEST(Keys, TextsSortByTheirBytesHoweverLongTheyAgreeAndEachIsFound) {
  std::mt19937 random(1);
  std::vector<std::string> keys(3000, "shared-");
  for (std::string& key : keys) {
    key.append(random() % 3 * 9, 'x');
    for (auto left = 1 + random() % 9; left > 0; --left) key += "ab9"[random() % 3];
  }
  const Dataset dataset = datasetWithKeys(keys);
  const std::set<std::string> sorted(keys.begin(), keys.end());
  ASSERT_EQ(dataset.keyCount(), sorted.size());
  for (KeyIndex number = 0; const std::string& key : sorted) {
    ASSERT_EQ(dataset.keyText(number).toStdString(), key);
    ASSERT_EQ(findKey(dataset, key), number++);
  }
  EXPECT_FALSE(findKey(dataset, "shared-"));
}

TEST(Keys, NumbersAreFoundInTheirOwnOrder) {
  const Dataset dataset = datasetWithKeys({"100", "9", "-5", "20"});
  EXPECT_EQ(findKey(dataset, "9"), 1);
  EXPECT_EQ(findKey(dataset, "100"), 3);
  EXPECT_FALSE(findKey(dataset, "10"));
}

TEST(Keys, ACompositeOneIsFoundAsItIsShown) {
  const Scratch scratch;
  Progress progress;
  const Dataset dataset =
      loadDataset({.changes = {scratch.write("log.csv", "id,n,area,dt\n1,x,East,2019-07-01\n1,x,West,2019-07-01\n")},
                   .key = "area,id"},
                  progress);
  const TextSearch search(dataset, dataset.keyText(1).toStdString());
  EXPECT_TRUE(search.matches(1) && search.names(1));
  EXPECT_FALSE(search.matches(0));
}

TEST(Memory, InputsTooLargeAreRefusedWithTheirSizeAndNothingIsWritten) {
  const Scratch scratch;
  Progress progress;
  const InputOptions source = generateSource({.ids = 900'000, .days = 1}, scratch.path("data"), progress);
  QProcess program;
  program.setEnvironment(QProcess::systemEnvironment() << "ZIPPERLAB_MEMORY_MB=60");
  program.start(CLI_PATH, {"build", "--dimension", source.dimension.value_or(QString()), "--changes",
                           source.changes.front(), "-o", scratch.path("out.csv")});
  ASSERT_TRUE(program.waitForFinished(-1));
  EXPECT_EQ(program.exitCode(), 2);
  EXPECT_THAT(program.readAllStandardError().toStdString(), AllOf(HasSubstr("60 MB"), HasSubstr("Spark")));
  EXPECT_FALSE(QFile::exists(scratch.path("out.csv")));
}

}  // namespace
}  // namespace zl::test
