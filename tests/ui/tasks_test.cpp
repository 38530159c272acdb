#include "tests/ui/window_test.h"
#include "ui/partitions/matrix_view.h"

namespace zl::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

class Tasks : public WindowTest {
 protected:
  MatrixCell cell(Day start, Day end) {
    const MatrixGrid& grid = find<MatrixView>("Partition matrix").grid();
    return grid.at(grid.rowOf(start), grid.columnOf(end));
  }
};

TEST_F(Tasks, StepThroughJulysCloseOutAndBack) {
  click("Watch a zipper table grow");
  clickJob(day(6, 30));
  EXPECT_THAT(textOf("Caption"), StartsWith("Daily job for 2019-06-30, step 7 of 7"));
  clickTab("Rows");
  const Lines june = rowsOf("Rows");
  const QImage junePicture = find("Timeline").grab().toImage();
  EXPECT_THAT(june, SizeIs(17));
  clickTab("Step");

  click("Step  F5");
  EXPECT_THAT(textOf("SQL"), HasSubstr("TRUNCATE TABLE user_link_tmp"));
  press(Qt::Key_F5);
  EXPECT_THAT(textOf("SQL"), HasSubstr("WHERE t.end_date = '9999-12-31' AND t.start_date < '2019-07-01'"));
  click("Show the staged rows");
  EXPECT_THAT(rowsOf("Rows"),
              AllOf(SizeIs(9), Contains("1002,李强,上海,021 0102,2019-04-02 17:30:05,2019-06-20,2019-07-01")));
  press(Qt::Key_F5);
  EXPECT_THAT(rowsOf("Rows"), SizeIs(16));
  press(Qt::Key_F5);
  EXPECT_THAT(rowsOf("Rows"), AllOf(SizeIs(18), Contains(StartsWith("1010,Ann"))));

  press(Qt::Key_F5);
  EXPECT_TRUE(cell(day(7, 1), Day::open()).written);
  EXPECT_EQ(cell(day(7, 1), Day::open()).rows, 9U);
  EXPECT_EQ(cell(day(6, 20), Day::open()).rows, 2U);
  press(Qt::Key_F5, {}, 2);
  clickTab("Step");
  EXPECT_THAT(textOf("SQL"), HasSubstr("PARTITION (start_date = '2019-06-29', end_date = '9999-12-31');"));
  EXPECT_THAT(textOf("Caption"), HasSubstr("6 partitions"));
  EXPECT_EQ(cell(day(6, 20), Day::open()).droppedRows, 2U);
  EXPECT_EQ(cell(day(6, 20), Day::open()).rows, 0U);

  click("Back");
  press(Qt::Key_F4, {}, 6);
  clickTab("Rows");
  click("Table");
  EXPECT_EQ(rowsOf("Rows"), june);
  EXPECT_TRUE(find("Timeline").grab().toImage() == junePicture);
}

TEST_F(Tasks, DragTheAsOfLineAndExportThatDay) {
  click("Watch a zipper table grow");
  clickJob(day(7, 1));
  auto& timeline = find<TimelineView>("Timeline");
  const TimelineFrame frame = timeline.scene().frame;
  drag(*timeline.viewport(), {frame.asOfX(day(7, 1)), 150}, {frame.asOfX(day(6, 27)), 150});

  EXPECT_EQ(textOf("As-of query"), "As of 06-27 reads 6 of 14 partitions and returns 8 rows.");
  EXPECT_THAT(rowsOf("Rows"), AllOf(SizeIs(8), Not(Contains(StartsWith("1003")))));
  click("Export these rows");
  EXPECT_THAT(textOf("What will be written"), StartsWith("8 rows"));
  EXPECT_EQ(exportAs("june27.csv"),
            "id,name,city,phone,modify_time\n"
            "1001,王芳,北京,0571 0101,2019-06-24 18:57:41\n1002,李强,上海,021 0102,2019-04-02 17:30:05\n"
            "1004,张敏,杭州,028 0104,2019-06-22 09:41:07\n1005,陈涛,深圳,0755 0105,2019-06-23 15:26:48\n"
            "1007,刘洋,北京,\\N,2019-02-27 13:48:31\n1008,赵静,杭州,0571 0108,2019-06-27 11:18:55\n"
            "1009,周杰,深圳,021 0109,2019-06-24 12:33:09\n1011,吴丽,北京,028 0111,2019-06-26 16:44:02\n");
}

TEST_F(Tasks, CorrectADayRerunCompareAndExport) {
  click("Watch a zipper table grow");
  press(Qt::Key_F8);
  click("Corrected log…");
  chooseFromMenu("The sample's corrected log");
  EXPECT_THAT(rowsOf("Rows that differ"),
              ElementsAre(StartsWith("added,1002"), HasSubstr("delete,2019-06-28"), StartsWith("added,1012")));

  Lines watched;
  QObject::connect(&state(), &AppState::cursorChanged, [&] { watched.push_back(textOf("Caption")); });
  click("Rerun from…");
  EXPECT_THAT(textOf("What will run"), HasSubstr("before 2019-06-28"));
  click("Rerun");
  ASSERT_TRUE(QTest::qWaitFor([&] { return !window().player().isPlaying(); }, 60'000));
  settle();
  EXPECT_THAT(watched, AllOf(Contains(StartsWith("Rewind to before 2019-06-28, step 5")),
                             Contains(StartsWith("Rerun of 2019-06-29")),
                             Contains(StartsWith("Rerun of July's close-out, step 3"))));

  EXPECT_THAT(textOf("Comparison"), HasSubstr("6 rows removed and 8 added"));
  EXPECT_THAT(rowsOf("Partitions that differ"), Contains("06-27 → 06-28    +1"));
  EXPECT_THAT(rowsOf("Rows that differ"),
              Contains("removed,1008,赵静,杭州,0571 0108,2019-06-27 11:18:55,2019-08-01,9999-12-31"));
  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_THAT(exportAs("corrected.csv"),
              AllOf(HasSubstr("1002,李强,深圳"), HasSubstr("1012,Noor"), Not(HasSubstr("1008"))));
}

}  // namespace
}  // namespace zl::test
