#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/lessons/scene.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

using testing::HasSubstr;

Scene firstScene(const std::string& text, std::uint64_t seed = 0) {
  const Scratch scratch;
  scratch.write("log.csv", "id,city,type,dt\na b,x,insert,2019-06-21\na b,y,update,2019-06-23\n");
  Progress progress;
  return setScene(readLesson(scratch.write("my.lesson", text)), 0, "en", seed, progress);
}

TEST(LessonFile, ReadsAsEditorsSaveIt) {
  const Scratch scratch;
  scratch.write("log.csv", "");
  const Lesson lesson =
      readLesson(scratch.write("my.lesson",
                               "\xEF\xBB\xBF# mine\r\nTitle: One\r\nchanges: log.csv\r\n\r\n[Page]\r\nsay: a\r\n  "
                               "b\r\nsay: c: d\r\nsay.zh_CN：甲，\r\n\t乙"));
  EXPECT_EQ(lesson.title.in("zh_CN"), "One");
  EXPECT_EQ(lesson.pages.at(0).text.in("en"), "a b\n\nc: d");
  EXPECT_EQ(lesson.pages.at(0).text.in("zh_CN"), "甲，乙");
  EXPECT_EQ(lesson.pages.at(0).inputs.changes, QStringList(scratch.path("log.csv")));
}

TEST(LessonFile, TheEngineAnswersAboutTheTeachersOwnData) {
  const Scene scene =
      firstScene("title: t\nchanges: log.csv\n[page]\nat: 2019-06-21\nthen: end\nask: ?\nanswer: rows-of \"a b\"\n");
  EXPECT_TRUE(scene.question.value_or(Question()).accepts(std::size_t{2}));
  EXPECT_FALSE(scene.question.value_or(Question()).accepts(std::size_t{1}));
}

TEST(LessonFile, EachFaultIsToldWithItsLine) {
  for (const auto& [page, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"say hello", "4: write name: value"},
           {"sya: x", "4: \"sya\" is not known"},
           {"say.fr: x", "4: the language"},
           {"say: x\nshow: window", "5: \"window\" is not known. Choose from"},
           {"say: x\nat: end\nat: end", "6: at is given twice"},
           {"say: \xD5\xC5\xC3", "4: this is not UTF-8"},
           {"at: end", "3: this page has neither"},
           {"ask: x", "3: this page asks something"},
           {"ask: x\nanswer: rows-valid", "5: write this answer as: rows-valid DAY"},
           {"ask: x\nanswer: rows-valid soon", "5: answer: \"soon\" is not understood"},
           {"ask: x\nanswer: rows-of 9", "5: the data has no id \"9\""},
           {"ask: x\nanswer: faulty-id", "5: the table has no finding"},
           {"say: x\nmistake: typo", "5: mistake: \"typo\" is not known"},
           {"say: x\nat: 2020-01-01", "5: at: there is no job"},
           {"say: x\nchanges: gone.csv", "5: there is no file"},
       }) {
    EXPECT_THAT([text = page] { firstScene("title: t\nchanges: log.csv\n[page]\n" + text); },
                testing::ThrowsMessage<UserError>(HasSubstr("my.lesson:" + message)));
  }
}

TEST(Mystery, EverySeedGivesACaseWithOneRightCauseOnOffer) {
  std::set<QString> causes;
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    const Question question = firstScene("title: t\nmystery: random\n[page]\nask: ?\nanswer: cause\n", seed * 271)
                                  .question.value_or(Question());
    ASSERT_EQ(question.right.size(), 1) << seed;
    EXPECT_GE(question.choices.size(), 3) << seed;
    causes.insert(question.choices.at(static_cast<qsizetype>(std::get<std::size_t>(question.right[0]))));
  }
  EXPECT_EQ(causes.size(), 6);
}

}  // namespace
}  // namespace zl::test
