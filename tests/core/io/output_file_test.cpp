#include "core/io/write/output_file.h"

#include <gmock/gmock.h>

#include <QDir>

#include "core/base/error.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

QStringList filesIn(const Scratch& scratch) { return QDir(scratch.path()).entryList(QDir::Files | QDir::Hidden); }

TEST(OutputFile, AbandonedWorkLeavesNothingAndHarmsNothing) {
  const Scratch scratch;
  OutputFile(scratch.write("old.csv", "old"), {}).write("partial");
  OutputFile(scratch.path("new.csv"), {}).write("partial");
  EXPECT_EQ(filesIn(scratch), QStringList{"old.csv"});
  EXPECT_EQ(scratch.read("old.csv"), "old");
}

TEST(OutputFile, ACommittedFileIsWholeAndAsOpenAsAnyOther) {
  const Scratch scratch;
  for (const QString& path : {scratch.write("old.csv", "a longer old text"), scratch.path("新 file.csv")}) {
    OutputFile file(path, {});
    file.write("rows");
    file.commit();
    EXPECT_EQ(contentsOf(path), "rows");
  }
  EXPECT_EQ(filesIn(scratch).size(), 2);
  EXPECT_EQ(QFile::permissions(scratch.path("新 file.csv")), QFile::permissions(scratch.path("old.csv")));
}

TEST(OutputFile, RefusesAnInputUnderAnyName) {
  const Scratch scratch;
  const QString input = scratch.write("in.csv", "data");
  ASSERT_TRUE(QFile::link(input, scratch.path("link.csv")));
  EXPECT_THROW(OutputFile(scratch.path("link.csv"), {input}), UserError);
  EXPECT_THROW(OutputFile(scratch.path("./in.csv"), {input}), UserError);
}

}  // namespace
}  // namespace zl::test
