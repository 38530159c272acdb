#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTreeWidget>

#include "tests/ui/window_test.h"
#include "ui/partitions/matrix_view.h"

namespace zl::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::SizeIs;
using testing::StartsWith;

class Panes : public WindowTest {
 protected:
  Panes() {
    click("Watch a zipper table grow");
    clickJob(day(7, 1));
  }
  TimelineView& timeline() { return find<TimelineView>("Timeline"); }
};

TEST_F(Panes, TheTimelineIsRingedWhileTabHasPutTheFocusOnIt) {
  const auto isRinged = [&] { return timeline().viewport()->grab().toImage().pixelColor(0, 5) == theme().accent; };
  click(*timeline().viewport(), {20, 40});
  EXPECT_FALSE(isRinged());
  press(Qt::Key_Tab);
  press(Qt::Key_Backtab);
  EXPECT_TRUE(isRinged());
  press(Qt::Key_Tab);
  EXPECT_FALSE(isRinged());
}

TEST_F(Panes, EveryBarThatIsDrawnCanBeClicked) {
  press(Qt::Key_F8);
  for (const Lane& lane : timeline().scene().lanes) {
    for (const Bar& bar : lane.bars) {
      click(*timeline().viewport(), bar.rect.center() + QPointF(0, bar.rect.height() / 2 - 2));
      ASSERT_TRUE(state().selection().value_or(Selection()).row == bar.row);
    }
  }
}

TEST_F(Panes, OneSelectionReachesEveryPaneAndSurvivesStepping) {
  clickTab("Rows");
  click(*timeline().viewport(), timeline().scene().lanes[3].bars[2].rect.center());
  EXPECT_THAT(textOf("Selected"), AllOf(HasSubstr("id 1004"), HasSubstr("06-28 until 07-01")));
  EXPECT_THAT(rowsOf("Values"), Contains("city,杭州,上海"));
  EXPECT_EQ(textOf("Opened by"), "update on 06-28 14:02:11, binlog.csv line 13");
  EXPECT_THAT(rowsOf("Rows").at(find<QTableView>("Rows").currentIndex().row()), StartsWith("1004,张敏,上海"));

  press(Qt::Key_F4, Qt::ShiftModifier);
  EXPECT_THAT(textOf("Selected"), HasSubstr("from 06-28, open"));
  click("Stored in");
  EXPECT_EQ(textOf("Lane count"), "2 of 11 ids");
  click("Opened by");
  EXPECT_THAT(textOf("Selected"), HasSubstr("update on 06-28"));
}

TEST_F(Panes, AMatrixCellOrAFolderFiltersLanesAndRows) {
  clickTab("Rows");
  auto& matrix = find<MatrixView>("Partition matrix");
  click(matrix, matrix.cellRect(matrix.grid().rowOf(day(6, 20)), matrix.grid().columnOf(day(6, 24))).center());
  EXPECT_THAT(rowsOf("Rows"), AllOf(SizeIs(2), Each(testing::EndsWith("2019-06-20,2019-06-24"))));
  EXPECT_THAT(timeline().scene().lanes, SizeIs(2));
  click("Remove the partition filter");
  EXPECT_THAT(rowsOf("Rows"), SizeIs(26));

  click("Folders");
  auto& tree = find<QTreeWidget>("Partition folders");
  const QTreeWidgetItem* folder = tree.topLevelItem(0)->child(0);
  EXPECT_EQ(folder->text(0), u"end_date=2019-06-22");
  click(*tree.viewport(), tree.visualItemRect(folder).center());
  EXPECT_THAT(rowsOf("Rows"), testing::ElementsAre(StartsWith("1004")));
}

TEST_F(Panes, FindNarrowsToAValueAndSelectsAnId) {
  press(Qt::Key_F, Qt::ControlModifier);
  EXPECT_TRUE(find("Find").hasFocus());
  type("Find", "lisboa");
  EXPECT_EQ(textOf("Lane count"), "2 of 11 ids");
  type("Find", "1009");
  EXPECT_THAT(textOf("Selected"), HasSubstr("id 1009"));
  press(Qt::Key_Escape);
  EXPECT_EQ(textOf("Lane count"), "11 ids");
}

TEST_F(Panes, ZoomKeepsTheDayUnderThePointer) {
  press(Qt::Key_F);
  const QPointF pointer(400, 100);
  const TimelineFrame before = timeline().scene().frame;
  QWheelEvent wheel(pointer, pointer, {}, {0, 360}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
  QApplication::sendEvent(timeline().viewport(), &wheel);
  EXPECT_GT(timeline().scene().frame.dayWidth, before.dayWidth * 1.5);
  EXPECT_NEAR(timeline().scene().frame.dayNumberAt(pointer.x()), before.dayNumberAt(pointer.x()), 0.01);
  press(Qt::Key_F);
  EXPECT_EQ(timeline().scene().frame.dayWidth, before.dayWidth);
}

TEST_F(Panes, RunningStopsAtABreakpointAndAtAPinnedId) {
  press(Qt::Key_F9);
  press(Qt::Key_F3);
  press(Qt::Key_F8);
  EXPECT_EQ(state().job().day, day(7, 1));
  click(*timeline().viewport(), timeline().scene().lanes[4].rect.topLeft() + QPointF(20, 10));
  press(Qt::Key_P);
  press(Qt::Key_F8);
  EXPECT_EQ(state().job().day, day(7, 19));
  EXPECT_EQ(timeline().scene().lanes[0].key, 4U);
}

TEST_F(Panes, RowsSortAndCopy) {
  clickTab("Rows");
  auto& rows = find<QTableView>("Rows");
  const QAbstractItemModelTester tester(rows.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
  click(*rows.horizontalHeader()->viewport(), QPoint(rows.columnViewportPosition(2) + 15, 8));
  EXPECT_THAT(rowsOf("Rows").front(), StartsWith("1003,Zoë,Köln"));
  click(*rows.viewport(), {20, 10});
  click("Copy");
  EXPECT_EQ(QApplication::clipboard()->text().toStdString(),
            "id,name,city,phone,modify_time,start_date,end_date\n1003,Zoë,Köln,0221 0103,2019-06-01 "
            "08:45:19,2019-06-20,2019-06-26\n");
}

TEST_F(Panes, TheDarkThemeReachesThePanesAndTheWindowFitsALaptop) {
  press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_LT(timeline().grab().toImage().pixelColor(2, 2).lightness(), 60);
  window().resize(1024, 640);
  settle();
  for (const QToolButton* button : window().toolBar().findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
    EXPECT_GE(button->width(), button->sizeHint().width());
    EXPECT_LT(button->geometry().right(), 1024);
  }
}

}  // namespace
}  // namespace zl::test
