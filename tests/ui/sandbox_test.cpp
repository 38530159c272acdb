#include <QLineEdit>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::ElementsAre;

class Sandbox : public WindowTest {
 protected:
  TimelineView& timeline() { return window().workbench().timeline(); }

  void doubleClick(int lane, Day on) {
    const TimelineFrame frame = timeline().scene().frame;
    QTest::mouseDClick(
        timeline().viewport(), Qt::LeftButton, {},
        QPointF(frame.xOf(on) + frame.dayWidth / 2, frame.plot.top() + frame.laneHeight * (lane + 0.5)).toPoint());
    settle();
  }

  void addAnnWhoMoves() {
    click("Start from nothing");
    doubleClick(0, day(6, 25));
    type("name", "Ann");
    type("city", "a");
    click("Add");
    doubleClick(0, day(6, 28));
    type("city", "b");
    click("Add");
  }

  Lines table() {
    clickTab("Rows");
    click("Table");
    return rowsOf("Rows");
  }
};

TEST_F(Sandbox, AnUndoThatIsUnderWayDoesNotReachWhatIsOpenedMeanwhile) {
  addAnnWhoMoves();
  const SharedWorkspace other = state().workspace();
  window().operations().undo();
  window().operations().startWith(other, 0);
  settle();
  EXPECT_EQ(state().workspace(), other);
  EXPECT_FALSE(window().operations().canRedo());
}

TEST_F(Sandbox, CompareOffersNoDifferencesOfDataThatHasGone) {
  click("Start from nothing");
  const SharedWorkspace empty = state().workspace();
  window().openSample(samples()[1]);
  settle();
  const auto* days = window().workbench().compare().findChild<QListWidget*>();
  ASSERT_GT(days->count(), 1);
  window().operations().startWith(empty, 0);
  EXPECT_EQ(days->count(), 0);
}

TEST_F(Sandbox, EditsWaitForTheRerunAndCanBeUndone) {
  addAnnWhoMoves();
  EXPECT_THAT(table(), ElementsAre());
  click("Rerun from 06-25");
  press(Qt::Key_F8);
  const Lines moved{"1,Ann,a,2019-06-25,2019-06-28", "1,Ann,b,2019-06-28,2019-07-01", "1,Ann,b,2019-07-01,9999-12-31"};
  EXPECT_EQ(table(), moved);

  const TimelineScene scene = timeline().scene();
  const QPointF mark = scene.lanes[0].marks[1].centre;
  drag(*timeline().viewport(), mark, mark + QPointF(scene.frame.dayWidth * 2, 0));
  press(Qt::Key_Left, Qt::AltModifier);
  EXPECT_THAT(state().workspace()->staleDays, ElementsAre(day(6, 28), day(6, 29)));
  click("Rerun from 06-28");
  press(Qt::Key_F8);
  EXPECT_EQ(table().front(), "1,Ann,a,2019-06-25,2019-06-29");

  press(Qt::Key_Z, Qt::ControlModifier, 3);
  EXPECT_EQ(table(), moved);
  EXPECT_THAT(state().workspace()->staleDays, ElementsAre());
  press(Qt::Key_Y, Qt::ControlModifier, 3);
  EXPECT_EQ(table().front(), "1,Ann,a,2019-06-25,2019-06-29");
}

TEST_F(Sandbox, TheRowsDrawerEditsAndDeletesAndDaysToComeNeedNoRerun) {
  addAnnWhoMoves();
  press(Qt::Key_Z, Qt::ControlModifier, 2);
  press(Qt::Key_F3);
  press(Qt::Key_N, Qt::ControlModifier);
  type("city", "\\N");
  click("Add");
  click("Add a change");
  type("Day", "2019-06-26");
  click("Add");
  click("Log");
  auto& rows = find<QTableView>("Rows");
  click(*rows.viewport(), rows.visualRect(rows.model()->index(0, 1)).center());
  press(Qt::Key_F2);
  type("name", "Bo, \"B\"");
  click("Apply");
  click(*rows.viewport(), rows.visualRect(rows.model()->index(1, 1)).center());
  press(Qt::Key_Delete);
  EXPECT_THAT(state().workspace()->staleDays, ElementsAre());
  press(Qt::Key_F8);
  EXPECT_EQ(table().front(), "1,Bo, \"B\",NULL,2019-06-24,2019-07-01");
}

TEST_F(Sandbox, EditsAreNotLostWithoutAsking) {
  addAnnWhoMoves();
  press(Qt::Key_Q, Qt::ControlModifier);
  EXPECT_TRUE(window().isVisible());
  click("Cancel");
  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_EQ(exportAs("log.csv"),
            "id,name,city,type,pt_days,seq\n1,Ann,a,insert,2019-06-25,1\n1,Ann,b,update,2019-06-28,2\n");
  EXPECT_FALSE(window().operations().hasUnexportedEdits());

  doubleClick(0, day(7, 3));
  click("Add");
  press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
  click("Watch a zipper table grow");
  click("Cancel");
  EXPECT_EQ(state().dataset().keyCount(), 1);
  click("Watch a zipper table grow");
  click("Discard them");
  EXPECT_EQ(state().dataset().keyCount(), 11);
}

TEST_F(Sandbox, GeneratedDataOpens) {
  click("Generate data…");
  type("Ids", "30");
  type("Deleted each day", "0");
  type("Folder", scratch().path("made"));
  click("Generate and open");
  EXPECT_EQ(textOf("Lane count"), "30 ids");
  EXPECT_THAT(scratch().read("made/binlog.csv"), HasSubstr(",update,2019-08-04\n"));
}

}  // namespace
}  // namespace zl::test
