#include <QPlainTextEdit>
#include <QStandardPaths>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::ElementsAre;

class Projects : public WindowTest {
 protected:
  void openAnother() {
    press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
    click("Explore a larger table");
  }

  QImage picture() {
    // The matrix's animation has to end.
    QTest::qWait(600);
    if (shows("Dismiss")) click("Dismiss");
    window().workbench().timeline().setFocus();
    QTest::mouseMove(window().windowHandle(), {900, 5});
    settle();
    return window().workbench().grab().toImage();
  }

  void query(const QString& sql) {
    type("Query", sql);
    press(Qt::Key_Return, Qt::ControlModifier);
  }
};

TEST_F(Projects, OneSavedInTheMiddleOfARerunReopensWithTheSamePicture) {
  click("Rerun a bad day");
  press(Qt::Key_R, Qt::ControlModifier);
  click("Rerun");
  window().player().pause();
  state().seek(state().workspace()->findStep("2019-07-01:5"));
  window().workbench().timeline().setFocus();
  press(Qt::Key_Down, {}, 4);
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_P, Qt::Key_Plus, Qt::Key_BracketLeft, Qt::Key_F9}) press(key);
  pick("Colour by", "name");
  click("Folders");
  click("Table");
  press(Qt::Key_S, Qt::ControlModifier);
  chooseFile("class");
  const StepIndex cursor = state().cursor();
  const QImage before = picture();

  openAnother();
  click("Matrix");
  drop({scratch().path("class.zlab")});
  EXPECT_EQ(state().cursor(), cursor);
  EXPECT_THAT(textOf("Caption"), HasSubstr("Rerun of July's close-out, step 5"));
  EXPECT_TRUE(picture() == before);
}

TEST_F(Projects, UnsavedWorkIsAskedAboutAndOfferedBackAfterACrash) {
  click("Start from nothing");
  press(Qt::Key_N, Qt::ControlModifier);
  click("Add");
  const QDir spares(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
  const auto spareFiles = [&] { return spares.entryList({"*.zlab"}, QDir::Files); };
  ASSERT_TRUE(QTest::qWaitFor([&] { return !spareFiles().isEmpty(); }, 30'000));
  window().keeper().offerRecovery();
  EXPECT_FALSE(shows("Recover it")) << "its owner is still running";
  // What a run that died leaves: the file, with no one holding its lock.
  ASSERT_TRUE(QFile::copy(spares.filePath(spareFiles().front()), spares.filePath("dead.zlab")));
  openAnother();
  click("Discard them");

  window().keeper().offerRecovery();
  settle();
  click("Recover it");
  EXPECT_EQ(textOf("Lane count"), "1 id");
  press(Qt::Key_Q, Qt::ControlModifier);
  click("Save…");
  chooseFile("kept.zlab");
  EXPECT_FALSE(window().isVisible());
  EXPECT_TRUE(QFile::exists(scratch().path("kept.zlab")));
  EXPECT_THAT(spareFiles(), testing::IsEmpty());
}

TEST_F(Projects, APinnedQueryFollowsTheStepsAndItsRowsLeadToTheTimeline) {
  click("Watch a zipper table grow");
  clickJob(day(6, 30));
  press(Qt::Key_6, Qt::ControlModifier);
  EXPECT_TRUE(find<QPlainTextEdit>("Query").hasFocus());
  query("select id, start_date from user_link where id = 1002 and end_date > '2019-07-01'");
  EXPECT_THAT(textOf("As-of query"), HasSubstr("Your query read 1 of 13 partitions"));
  click("Pin");
  press(Qt::Key_F5, {}, 5);
  EXPECT_THAT(rowsOf("Result"), ElementsAre("1002,2019-06-20", "1002,2019-07-01"));
  auto& result = find<QTableView>("Result");
  click(*result.viewport(), result.visualRect(result.model()->index(1, 0)).center());
  EXPECT_EQ(state().selection().value_or(Selection()).row.value_or(Version()).interval.start, day(7, 1));
  press(Qt::Key_F5, {}, 2);
  click("Export the result");
  chooseFile("result.csv");
  EXPECT_EQ(scratch().read("result.csv"), "id,start_date\n1002,2019-07-01\n");

  query("select nope from user_link");
  EXPECT_EQ(textOf("Query status"), "no such column: nope");
  EXPECT_EQ(find<QPlainTextEdit>("Query").textCursor().position(), 7);
  pick("Queries", "Rows and ids as of 2019-07-01");
  EXPECT_THAT(rowsOf("Result"), ElementsAre("9,9"));
}

TEST_F(Projects, TheScriptThatIsShownIsSaved) {
  click("Watch a zipper table grow");
  press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  type("Table", "dw_users");
  const std::string shown = textOf("SQL").substr(0, 2000);
  EXPECT_THAT(shown, HasSubstr("CREATE TABLE dw_users ("));
  click("Save…");
  chooseFile("job.sql");
  EXPECT_THAT(scratch().read("job.sql"), testing::StartsWith(shown));
}

}  // namespace
}  // namespace zl::test
