#include <QLineEdit>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::ElementsAre;

class Model : public WindowTest {
 protected:
  Model() { click("Model a dimension"); }

  /// The page waits for a pause in the typing.
  void enter(const QString& field, const QString& text) {
    type(field, text);
    QTest::qWait(300);
    settle();
  }
};

TEST_F(Model, TheExampleIsComparedAndOpensInTheTimeline) {
  EXPECT_EQ(find("flat").accessibleDescription(), "12 rows · zipper table");
  EXPECT_THAT(textOf("Comparison"), HasSubstr("Rows rewritten by one rename. Star: 3. Snowflake: 1."));
  click("industries");
  EXPECT_THAT(rowsOf("Model rows"), ElementsAre("1,Food", "2,Home"));
  EXPECT_FALSE(find("Open in the timeline").isEnabled());
  click("flat");
  click("Open in the timeline");
  EXPECT_EQ(textOf("Lane count"), "7 ids");
  EXPECT_EQ(textOf("Verdict chip"), "✓ No findings");
}

TEST_F(Model, DroppedFilesJoinOnTheColumnThatTheyShare) {
  drop({scratch().write("p.csv", "id,kind\n1,7\n2,8\n"), scratch().write("k.csv", "kind,title\n7,<b>x</b>\n")});
  EXPECT_THAT(rowsOf("Model rows"), ElementsAre("1,7,<b>x</b>", "2,8,NULL"));
  EXPECT_THAT(textOf("Model report"), HasSubstr("lacks the kind of 1 row"));
  EXPECT_THAT(find<QLineEdit>("Command line").text().toStdString(), HasSubstr("--join kind="));

  click("Roll up");
  EXPECT_THAT(textOf("Model report"), HasSubstr("Give --to"));
  EXPECT_FALSE(find("Export…").isEnabled());
  enter("--to", "kind");
  EXPECT_THAT(rowsOf("Model rows"), ElementsAre("7", "8"));
}

TEST_F(Model, OnlyAnExportWritesARegistry) {
  press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
  click("Rerun a bad day");
  press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
  click("Keys");
  click("Use the open table");
  enter("--registry", scratch().path("r.sqlite"));
  EXPECT_THAT(rowsOf("Model rows").at(3), HasSubstr("1,1,1001,王芳"));
  EXPECT_FALSE(QFile::exists(scratch().path("r.sqlite")));
  click("Export…");
  chooseFile("keyed.csv");
  EXPECT_THAT(scratch().read("keyed.csv"), HasSubstr("\n1,1,1001,王芳"));
  EXPECT_TRUE(QFile::exists(scratch().path("r.sqlite")));
}

}  // namespace
}  // namespace zl::test
