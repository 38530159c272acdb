#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::Contains;
using testing::Not;
using testing::StartsWith;

class Debugging : public WindowTest {
 protected:
  void clickItem(const QString& list, int row) {
    auto& view = find<QAbstractItemView>(list);
    view.scrollTo(view.model()->index(row, 0));
    click(*view.viewport(), view.visualRect(view.model()->index(row, 0)).center());
  }
  void waitForPlayToStop() {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window().player().isPlaying(); }, 60'000));
    settle();
  }
  void chooseFile(const QString& path) {
    type("fileNameEdit", path);
    QTest::keyClick(&find("fileNameEdit"), Qt::Key_Return);
    settle();
  }
};

TEST_F(Debugging, FindTheCauseSeeItRepairAndExport) {
  click("Debug a bad table");
  EXPECT_THAT(textOf("Verdict"), HasSubstr("Exact cause: stale-open on every job."));
  EXPECT_EQ(textOf("Rerun from the day found"), "Rerun from 07-01…");
  pick("Group by", "by partition");
  EXPECT_THAT(rowsOf("Groups of findings"), Contains(StartsWith("06-24 → 07-09")));
  pick("Group by", "by kind");
  clickItem("Groups of findings", 1);
  clickItem("Findings", 0);
  ASSERT_TRUE(state().selection() && state().selection()->finding);
  EXPECT_THAT(find<TimelineView>("Timeline").scene().lanes,
              Contains(testing::Field(&Lane::bars, Contains(AllOf(testing::Field(&Bar::faulty, true),
                                                                  testing::Field(&Bar::selected, true))))));

  click("Show me");
  chooseFromMenu("stale-open");
  EXPECT_THAT(textOf("Caption"), StartsWith("Close-out for July, step 7 of 7"));
  EXPECT_THAT(textOf("SQL"), Not(HasSubstr("ALTER TABLE")));
  EXPECT_THAT(textOf("Correct SQL"), HasSubstr("PARTITION (start_date = '2019-06-20', end_date = '9999-12-31')"));
  click("Back to my table");

  click("Repair…");
  EXPECT_THAT(rowsOf("Partitions to change"), Contains(StartsWith("drop,start_date=2019-06-24/end_date=2019-07-09")));
  click("Apply");
  waitForPlayToStop();
  EXPECT_EQ(textOf("Verdict chip"), "✓ No findings");
  press(Qt::Key_E, Qt::ControlModifier);
  click("The Hive SQL that applies the repair");
  EXPECT_THAT(exportAs("fix.sql"), HasSubstr("CREATE TABLE user_link_backup_"));
  press(Qt::Key_E, Qt::ControlModifier);
  click("The whole zipper table");
  const std::string repaired = exportAs("fixed.csv");
  click("Report…");
  chooseFile(scratch().path("report.html"));
  EXPECT_THAT(scratch().read("report.html"),
              AllOf(HasSubstr("Exact cause: stale-open"), HasSubstr("data:image/png"), HasSubstr("Repair plan")));
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_THAT(textOf("Verdict chip"), StartsWith("⚠"));

  press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
  click("Watch a zipper table grow");
  press(Qt::Key_F8);
  press(Qt::Key_T, Qt::ControlModifier);
  chooseFile(scratch().path("fixed.csv"));
  EXPECT_EQ(textOf("Comparison"), "From this table to fixed.csv: No row differs.") << repaired;
}

TEST_F(Debugging, AnExportDuringTheRepairsAnimationIsOfItsResult) {
  window().player().setStepTime(std::chrono::minutes(1));
  click("Debug a bad table");
  click("Repair…");
  click("Apply");
  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_EQ(textOf("What will be written"), "9 rows will be written.");
}

TEST_F(Debugging, AMistakesDamageFollowsTheCursorAndStopsPlay) {
  click("Watch a zipper table grow");
  clickJob(day(6, 22));
  press(Qt::Key_M, Qt::ControlModifier);
  clickItem("Mistakes", static_cast<int>(MistakeKind::DaySkipped));
  type("Day of the mistake", "2019-06-24\t");
  click("Make it");
  EXPECT_THAT(textOf("Caption"), StartsWith("No job for 2019-06-24"));
  EXPECT_EQ(textOf("Verdict chip"), "⚠ 2 findings");
  EXPECT_THAT(find<TimelineView>("Timeline").scene().lanes[0].bars,
              Contains(testing::Field(&Bar::look, Bar::Look::Expected)));
  press(Qt::Key_N);
  EXPECT_THAT(textOf("Selected"), HasSubstr("id 1001"));
  EXPECT_THAT(rowsOf("Values"), Contains("city,北京,杭州"));
  press(Qt::Key_N);
  EXPECT_THAT(textOf("Selected"), HasSubstr("id 1009"));

  press(Qt::Key_F3);
  EXPECT_EQ(textOf("Verdict chip"), "✓ No findings");
  press(Qt::Key_F9, Qt::ShiftModifier);
  press(Qt::Key_F6);
  waitForPlayToStop();
  EXPECT_EQ(state().job().day, day(6, 24));
}

TEST_F(Debugging, WithoutASourceTheUserSettlesWhatIsLeft) {
  drop({scratch().write("t.csv",
                        "id,v,start_date,end_date\n1,<b>a</b>,2019-06-10,9999-12-31\n1,b,2019-06-12,9999-12-31\n"
                        "2,a,2019-06-10,9999-12-31\n2,b,2019-06-15,9999-12-31\n3,a,2019-06-12,2019-06-12\n")});
  click("Repair…");
  EXPECT_THAT(textOf("Left unresolved"), HasSubstr("3 findings"));
  EXPECT_FALSE(find("Apply").isEnabled());
  pick("Settle all of its kind", "End the earlier row where the later starts");
  EXPECT_THAT(rowsOf("Unresolved findings"), testing::ElementsAre(StartsWith("3,empty-interval")));
  pick("Settle this one", "Remove the row");
  click("Apply");
  waitForPlayToStop();
  clickTab("Rows");
  EXPECT_EQ(rowsOf("Rows"), (Lines{"1,<b>a</b>,2019-06-10,2019-06-12", "1,b,2019-06-12,9999-12-31",
                                   "2,a,2019-06-10,2019-06-15", "2,b,2019-06-15,9999-12-31"}));
}

TEST_F(WindowTest, AWrongTablesSnapshotIsCorrectedUnlessTheUserDeclinesAndTheNextExportStartsFromTheLast) {
  window().operations().open(
      {.table = scratch().write("t.csv",
                                "id,v,start_date,end_date\n1,a,2019-06-02,9999-12-31\n2,b,2019-06-02,2019-06-04\n2,c,"
                                "2019-06-04,9999-12-31\n"),
       .changes = {scratch().write(
           "log.csv", "id,v,type,dt\n1,a,I,2019-06-02\n2,b,I,2019-06-02\n1,a,D,2019-06-03\n2,c,U,2019-06-04\n")}});
  settle();
  press(Qt::Key_E, Qt::ControlModifier);
  find<QDateEdit>("Snapshot day").setDate({2019, 6, 3});
  type("File", scratch().path("new folder/right.csv"));
  click("Create the folder and export");
  EXPECT_EQ(scratch().read("new folder/right.csv"), "id,v\n2,b\n");

  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_THAT(find<QLineEdit>("File").text().toStdString(), testing::EndsWith("new folder/snapshot-2019-06-03.csv"));
  click(find<QCheckBox>("Correct the snapshot from the source, as Repair would"), {8, 8});
  EXPECT_THAT(textOf("What will be written"), HasSubstr("still has 1 finding"));
  EXPECT_EQ(exportAs("stored.csv"), "id,v\n1,a\n2,b\n");
}

}  // namespace
}  // namespace zl::test
