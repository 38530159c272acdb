#include <QApplication>
#include <random>

#include "core/project/debugging.h"
#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

/// Random keys, clicks and operations, without waiting for the work that each starts.
class Monkey : public WindowTest, public testing::WithParamInterface<unsigned> {
 protected:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  void openSomething() {
    const std::vector<Sample> shipped = samples();
    if (const int choice = below(6); choice < 4) return window().openSample(shipped[choice]);
    InputOptions options;
    options.table = scratch().write(
        "odd.csv", below(4) == 0
                       ? "id,v,start_date,end_date\n"
                       : "id,v,start_date,end_date\n\\N,a,2019-06-01,\n1,a,soon,2019-07-01\n1,b,2019-07-03,2019-07-02\n"
                         "2,a,0001-01-01,9998-05-05\n3,a,2019-05-01,never\n4,a,1970-01-01,9999-12-31\n");
    if (below(2) == 0)
      options.changes << scratch().write("log.csv", "id,v,type,dt\n4,b,U,2019-06-30\n5,b,I,2019-07-03\n");
    window().operations().open(options);
  }

  void operate() {
    Operations& operations = window().operations();
    const DayRange days = state().workspace()->days();
    const Day some = days.last - below(std::min(days.last - days.first + 1, 50));
    Progress progress;
    const std::size_t keys = state().dataset().keyCount();
    switch (below(14)) {
      case 12: return static_cast<void>(window().close());
      case 6: return window().guide().start(shippedLessons()[below(7)]);
      case 7: return window().setPresenting(below(3) == 0);
      case 8:
      case 9:
      case 10:
        return operations.edit(
            {{},
             suggestChange(state().dataset(),
                           below(3) > 0 && keys > 0 ? std::optional<KeyIndex>(below(keys)) : std::nullopt, some)});
      case 0: return openSomething();
      case 1: return operations.rerun(some);
      case 2: return operations.makeMistakes({{allMistakes()[below(allMistakes().size())].kind, some}});
      case 3: return operations.loadCorrection({QStringLiteral(":/samples/users/corrected.csv")});
      case 4: return operations.watch(repairTable(*state().workspace(), {}, progress).workspace);
      case 5: return operations.loadOtherTable(QStringLiteral(":/samples/users/user_link.csv"));
      default: return operations.runner().cancel();
    }
  }

  void act() {
    constexpr auto keys =
        std::to_array({Qt::Key_F3, Qt::Key_F4, Qt::Key_F5, Qt::Key_F5, Qt::Key_F6, Qt::Key_F8, Qt::Key_F9, Qt::Key_N,
                       Qt::Key_P, Qt::Key_F, Qt::Key_Plus, Qt::Key_Down, Qt::Key_Right, Qt::Key_BracketLeft,
                       Qt::Key_Escape, Qt::Key_Tab, Qt::Key_1, Qt::Key_Delete, Qt::Key_PageDown});
    constexpr auto withControl =
        std::to_array({Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_6, Qt::Key_Z, Qt::Key_Y});
    if (!window().isVisible()) return window().show();
    if (QApplication::activeModalWidget()) return shows("Discard them") ? click("Discard them") : press(Qt::Key_Escape);
    const int choice = below(20);
    if (choice == 0) return operate();
    if (choice < 3)
      return QTest::keyClick(window().windowHandle(), withControl[below(withControl.size())], Qt::ControlModifier);
    if (choice < 11) return QTest::keyClick(window().windowHandle(), keys[below(keys.size())]);
    const QPoint point(below(1366), 70 + below(660));
    QWidget* under = window().childAt(point);
    // A button may open a menu, which would wait for a choice.
    if (under && !qobject_cast<QAbstractButton*>(under))
      QTest::mouseClick(under, Qt::LeftButton, {}, under->mapFrom(&window(), point));
  }

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(Monkey, LeavesTheWindowInStepWithItsState) {
  openSomething();
  settle();
  for (int turn = 0; turn < 500; ++turn) {
    act();
    QApplication::processEvents();
    if (turn % 25 != 0) continue;
    window().player().pause();
    settle();
    window().player().pause();
    settle();
    ASSERT_TRUE(state().findingsAreCurrent() || state().hidesAudit()) << "turn " << turn;
    ASSERT_EQ(state().partitionSizes(), state().history().partitionSizes(state().cursor()));
  }
  // The window then goes while this is under way.
  openSomething();
}

INSTANTIATE_TEST_SUITE_P(Seeded, Monkey,
                         testing::Range<unsigned>(0, std::max(4, qEnvironmentVariableIntValue("ZIPPERLAB_MONKEYS"))));

}  // namespace
}  // namespace zl::test
