#include <QClipboard>
#include <QGraphicsTextItem>
#include <QGraphicsView>
#include <QMenuBar>

#include "tests/ui/window_test.h"
#include "ui/theme/theme.h"

namespace zl::test {
namespace {

class Presenting : public WindowTest {
 protected:
  Presenting() { click("Watch a zipper table grow"); }

  void choose(const QString& menu, const QStringList& path) {
    QMenuBar& bar = *window().menuBar();
    const QList<QAction*> titles = bar.actions();
    click(bar, bar.actionGeometry(*std::ranges::find(titles, menu, &QAction::text)).center());
    for (const QString& text : path) chooseFromMenu(text);
  }
};

TEST_F(Presenting, TheTypeGrowsAndAClickerSteps) {
  const int usual = px(100);
  press(Qt::Key_F5);
  press(Qt::Key_F11);
  EXPECT_TRUE(window().isFullScreen());
  EXPECT_GT(px(100), usual);
  press(Qt::Key_PageDown, {}, 3);
  press(Qt::Key_Left);
  EXPECT_THAT(textOf("Caption"), HasSubstr("2019-06-21, step 3"));
  press(Qt::Key_Greater);
  EXPECT_EQ(window().player().speed(), 2);
  press(Qt::Key_Escape);
  EXPECT_FALSE(window().isFullScreen());
  EXPECT_EQ(px(100), usual);
  EXPECT_THAT(textOf("Caption"), HasSubstr("2019-06-21, step 3"));
}

TEST_F(Presenting, TheLanguageChangesInPlace) {
  clickJob(day(7, 1));
  choose("&View", {"Lan&guage (语言)", "简体中文"});
  EXPECT_THAT(textOf("步骤说明"), HasSubstr("7月的月结"));
  EXPECT_TRUE(shows("后退"));
}

TEST_F(Presenting, APaneIsCopiedOrSavedAsAPicture) {
  choose("&View", {"Pic&ture of", "Partitions", "&Copy"});
  EXPECT_EQ(QGuiApplication::clipboard()->image().size(), window().workbench().partitions().size() * 2);
  choose("&View", {"Pic&ture of", "Timeline", "Save as &SVG…"});
  chooseFile("timeline.svg");
  EXPECT_THAT(scratch().read("timeline.svg"), AllOf(HasSubstr(">王芳</text>"), testing::Not(HasSubstr("<image"))));
}

TEST_F(Presenting, AChartTellsItsValuesAndMovesTheCursor) {
  clickTab("Charts");
  auto& stored = find<QGraphicsView>("Rows stored");
  click(*stored.viewport(), {stored.width() - 2.0, 40});
  EXPECT_TRUE(state().atEnd());
  EXPECT_THAT(textOf("Rows stored"), AllOf(HasSubstr("2019-08-02"), HasSubstr("monthly: 42")));
  click("Reads");
  click(*find<QGraphicsView>("Partitions that it reads").viewport(), {2, 40});
  EXPECT_EQ(state().asOf(), day(6, 20));
  EXPECT_TRUE(state().atEnd());
}

TEST_F(Presenting, AColumnsNameStaysTextInAChart) {
  drop({scratch().write("t.csv",
                        "id,<b>x</b>,start_date,end_date\n1,a,2019-06-20,2019-06-21\n1,b,2019-06-21,9999-12-31\n")});
  clickTab("Charts");
  click("Versions");
  QStringList labels;
  for (QGraphicsItem* item : find<QGraphicsView>("New versions, by the column that changed").items()) {
    if (const auto* text = dynamic_cast<QGraphicsTextItem*>(item)) labels << text->toPlainText();
  }
  EXPECT_TRUE(labels.contains("<b>x</b>"));
}

}  // namespace
}  // namespace zl::test
