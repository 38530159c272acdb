#include <QScrollArea>
#include <QScrollBar>

#include "core/base/words.h"
#include "tests/ui/window_test.h"
#include "ui/partitions/matrix_view.h"
#include "ui/theme/language.h"
#include "ui/widgets/row_view.h"

namespace zl::test {
namespace {

using Kind = Question::Kind;
using Outcome = LessonGuide::Outcome;

/// What the lessons' own words rely on, page by page. The detective's answers vary.
const std::vector<Lines> answers{
    {"answers: 上海", "answers: 杭州", "11 rows", "2019-06-21"},
    {"06-22 → 06-28", "9999-12-31", "returns 8 rows", "end date is 2019-06-28", "end date is 2019-06-27"},
    {"2 changes of id 1", "has 1 row", "no row of id 5", "no such id", "2 changes of id 2"},
    {"start_date=2019-06-20/end_date=2019-06-22", "staged 2 rows", "replaced whole", "step 5",
     "start_date=2019-06-20/end_date=2019-06-24", "has 3 rows"},
    {"", "(9 rows)", "staged 7 rows", "step 7", "has 3 rows", "ends every open row"},
    {"has 3 rows", "returns 2 rows", "two open rows", "One is id 1."},
    {"answers: 杭州", "findings in", "findings in", "No findings", "built on the day before"},
    {"One is", "The latest day", "this very table"},
    {"has 10 rows", "durable_key", "sk is 0", "8 with row numbers"},
    {"in it on 06-20", "06-20 → open", "Star: 3.", "has 4 rows"},
    {"through 06-23", "is 75.50", "is 113.00", "repeat each target"},
};

class Lessons : public WindowTest {
 protected:
  LessonGuide& guide() { return window().guide(); }

  void start(int number) { click(readLesson(shippedLessons()[number]).title.in(language())); }

  /// With the mouse and the keys. False if the page has no such answer to give.
  bool answer(const Question& question, bool rightly) {
    const Reply& right = question.right.front();
    switch (question.kind) {
      case Kind::Number:
        type(say("Your answer"), QString::number(std::get<std::size_t>(right) + (rightly ? 0 : 1)));
        press(Qt::Key_Return);
        return true;
      case Kind::Choice:
        click(question.choices[static_cast<qsizetype>(std::get<std::size_t>(right) + (rightly ? 0 : 1)) %
                               question.choices.size()]);
        return true;
      case Kind::ClickChange: return clickChange(question, rightly);
      case Kind::ClickPartition: return clickPartition(question, rightly);
      case Kind::ClickId:
      case Kind::ClickRow: return clickTimeline(question, rightly);
      default:
        for (int tries = 0; rightly && tries < 20 && guide().awaitsAnswer(); ++tries)
          press(question.kind == Kind::Step ? Qt::Key_F5 : Qt::Key_BracketLeft);
        return rightly;
    }
  }

  void expectNothingCutOff() {
    settle();
    EXPECT_EQ(find<QScrollArea>(say("Lesson page")).verticalScrollBar()->maximum(), 0);
    EXPECT_EQ(window().size(), QSize(1024, 640));
  }

 private:
  bool clickChange(const Question& question, bool rightly) {
    auto& view = find<RowView>(say("Rows"));
    for (int row = 0; std::cmp_less(row, view.list()->size()); ++row) {
      const ListedRow listed = view.list()->at(row);
      const QRect cell = view.visualRect(view.model()->index(row, 1));
      if (question.accepts(listed.row.record) != rightly || !view.viewport()->rect().contains(cell.center())) continue;
      click(*view.viewport(), cell.center());
      return true;
    }
    return false;
  }

  bool clickPartition(const Question& question, bool rightly) {
    auto& matrix = find<MatrixView>(say("Partition matrix"));
    const MatrixGrid& grid = matrix.grid();
    for (std::size_t cell = 0; cell < grid.starts().size() * grid.ends().size(); ++cell) {
      const std::size_t row = cell / grid.ends().size();
      const std::size_t column = cell % grid.ends().size();
      if (grid.at(row, column).rows == 0 || question.accepts(grid.blockAt(row, column)) != rightly) continue;
      click(matrix, matrix.cellRect(row, column).center());
      return true;
    }
    return false;
  }

  bool clickTimeline(const Question& question, bool rightly) {
    TimelineView& timeline = window().workbench().timeline();
    for (const Lane& lane : timeline.scene().lanes) {
      if (question.kind == Kind::ClickId && question.accepts(std::size_t{lane.key}) == rightly) {
        click(*timeline.viewport(), {10, lane.rect.center().y()});
        return true;
      }
      for (const Bar& bar : question.kind == Kind::ClickRow ? lane.bars : std::vector<Bar>()) {
        if (question.accepts(bar.row) != rightly) continue;
        click(*timeline.viewport(), bar.rect.center());
        return true;
      }
    }
    return false;
  }
};

class EveryLesson : public Lessons, public testing::WithParamInterface<std::tuple<int, const char*>> {};

TEST_P(EveryLesson, PlaysToItsEndWithWrongAndRightAnswers) {
  const auto [number, spoken] = GetParam();
  window().resize(1024, 640);
  window().speak(spoken);
  settle();
  for (const bool rightly : {false, true}) {
    start(number);
    for (std::size_t page = 0, count = guide().lesson().pages.size(); page < count; ++page) {
      SCOPED_TRACE(testing::Message() << "page " << page + 1 << (rightly ? ", rightly" : ", wrongly"));
      ASSERT_EQ(guide().pageNumber(), page);
      expectNothingCutOff();
      for (const Wording& words :
           {guide().page().heading, guide().page().text, guide().page().ask, guide().page().why, guide().page().wrong})
        EXPECT_EQ(words.listIn("en").size(), words.byLanguage.contains("zh_CN") ? words.listIn("zh_CN").size() : 0);
      if (const std::optional<Question> question = guide().question()) {
        const bool isAnswered = answer(*question, rightly);
        if (!isAnswered) press(Qt::Key_PageDown);
        EXPECT_EQ(guide().outcome(), rightly ? Outcome::Right : (isAnswered ? Outcome::Wrong : Outcome::Shown));
        EXPECT_THAT(textOf(say("Explanation")), HasSubstr(language() == "en" ? answers[number][page] : "。"));
        expectNothingCutOff();
      }
      click(say("Next page"));
    }
    EXPECT_TRUE(LessonProgress::of(shippedLessons()[number]).isFinished);
    if (guide().isActive()) press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
  }
}

INSTANTIATE_TEST_SUITE_P(Shipped, EveryLesson, testing::Combine(testing::Range(0, 11), testing::Values("en", "zh_CN")));

TEST_F(Lessons, BackAsksAgainAndTheStartPageRemembersThePlace) {
  start(1);
  press(Qt::Key_PageDown, {}, 1);
  click("Next page");
  click("Next page");
  click("Previous page");
  EXPECT_EQ(textOf("Heading"), "The open end");
  EXPECT_TRUE(guide().awaitsAnswer());
  click("Leave the lesson");
  EXPECT_FALSE(shows("Lesson page"));
  press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(find("2. Reading a zipper table").accessibleDescription(), "2/5");
  start(1);
  EXPECT_EQ(textOf("Heading"), "The open end");
}

TEST_F(Lessons, TheAuditWaitsForTheAnswer) {
  start(6);
  EXPECT_EQ(textOf("Verdict chip"), "Audit hidden");
  click("Show answer");
  EXPECT_THAT(textOf("Verdict chip"), HasSubstr("⚠"));
  press(Qt::Key_F11);
  EXPECT_EQ(textOf("Outcome"), "The answer");
}

TEST_F(Lessons, ATeachersFileIsDroppedOnTheWindow) {
  drop({scratch().write("bad.lesson", "title: Mine\n[page]\nsay hello\n")});
  EXPECT_THAT(textOf("Message"), HasSubstr("bad.lesson:3: write name: value"));
  drop({scratch().write("good.lesson",
                        "title: Mine\nchanges: :/samples/users/binlog.csv\n[page]\nheading: <b>x</b>\nsay: y\n")});
  EXPECT_EQ(find<QLabel>("Heading").textFormat(), Qt::PlainText);
  click("Finish");
  EXPECT_FALSE(window().showsWorkbench());
}

TEST_F(WindowTest, EnterAloneStartsALessonAnswersAndTurnsThePage) {
  settle();
  press(Qt::Key_Return);
  ASSERT_TRUE(window().guide().awaitsAnswer());
  press(Qt::Key_Tab);
  press(Qt::Key_Tab);
  press(Qt::Key_Return);
  EXPECT_EQ(textOf("Outcome"), "✓ Right");
  press(Qt::Key_Return);
  EXPECT_EQ(window().guide().pageNumber(), 1);
  EXPECT_FALSE(find("Next page").hasFocus() && window().guide().awaitsAnswer());
}

}  // namespace
}  // namespace zl::test
