#include <QApplication>
#include <QTextDocument>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

/// Qt takes any label or tooltip that looks like HTML for it.
class MarkupInData : public WindowTest {
 protected:
  /// Returns how many labels show some.
  int expectItStaysText() {
    int shown = 0;
    for (const QWidget* widget : QApplication::allWidgets()) {
      EXPECT_FALSE(widget->toolTip().contains("<b>x")) << widget->toolTip().toStdString();
      if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->text().contains("<b>x")) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
        ++shown;
      }
      const auto* view = qobject_cast<const QAbstractItemView*>(widget);
      const QAbstractItemModel* model = view && view->isVisible() ? view->model() : nullptr;
      for (int row = 0; model && row < model->rowCount(); ++row) {
        for (int column = 0; column < model->columnCount(); ++column)
          EXPECT_FALSE(model->index(row, column).data(Qt::ToolTipRole).toString().contains("<b>x"));
      }
    }
    return shown;
  }
};

TEST_F(MarkupInData, StaysTextInEveryPaneAndDialog) {
  const InputOptions options{
      .table = scratch().write("t.csv",
                               "<b>x</b>,<b>xv</b>,start_date,end_date\n<b>x1</b>,<b>xa</b>,2019-06-29,9999-12-31\n"
                               "<b>x1</b>,<b>xc</b>,2019-07-02,9999-12-31\n<b>x3</b>,a,<b>x</b>,9999-12-31\n"),
      .changes = {scratch().write("<b>x.csv",
                                  "<b>x</b>,<b>xv</b>,type,dt\n<b>x1</b>,<b>xa</b>,I,2019-06-29\n"
                                  "<b>x1</b>,<b>xb</b>,U,2019-07-02\n<b>x2</b>,<b>xb</b>,D,2019-07-02\n")},
      .key = "<b>x</b>"};
  window().askToOpen(options);
  settle();
  int shown = expectItStaysText();
  window().operations().open(options);
  settle();
  for (const Qt::Key drawer : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_6}) {
    press(Qt::Key_N);
    press(drawer, Qt::ControlModifier);
    shown += expectItStaysText();
  }
  for (const auto& [key, modifiers] : {std::pair(Qt::Key_E, Qt::NoModifier),
                                       {Qt::Key_E, Qt::ShiftModifier},
                                       {Qt::Key_R, Qt::ShiftModifier},
                                       {Qt::Key_N, Qt::ShiftModifier}}) {
    press(key, Qt::ControlModifier | modifiers);
    ASSERT_TRUE(QApplication::activeModalWidget());
    shown += expectItStaysText();
    press(Qt::Key_Escape);
  }
  EXPECT_GT(shown, 10);
}

}  // namespace
}  // namespace zl::test
