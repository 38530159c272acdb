#include "core/model/date_text.h"

#include <gmock/gmock.h>

#include "core/model/key_code.h"

namespace zl::test {
namespace {

TEST(DateText, ReadsAndRespellsTheUsualForms) {
  const Day day = *Day::from({2019, 7, 1});
  for (const std::string text :
       {"2019-07-01", "20190701", "2019/7/1", "2019.07.01", "2019年7月1日", "2019-07-01 00:00:00"}) {
    EXPECT_EQ(parseTime(text).value_or(ParsedTime()).day, day) << text;
    EXPECT_EQ(DateStyle(text, DateOrder::YearFirst).spell(day), text);
  }
  EXPECT_EQ(parseTime("1/7/2019", DateOrder::DayFirst).value_or(ParsedTime()).day, day);
  EXPECT_EQ(parseTime("7/1/2019 1:05 PM", DateOrder::MonthFirst).value_or(ParsedTime()).wallClock(),
            Moment(day, 47'100 * Moment::perSecond));
}

TEST(DateText, RefusesWhatIsNoDate) {
  for (const char* text : {"", "2019-02-29", "2019-13-01", "2019-00-10", "2019-07", "19-07-01", "2019-07-01x",
                           "2019-07-01 25:00", "01/07/2019"}) {
    EXPECT_FALSE(parseTime(text)) << text;
  }
}

TEST(KeyCode, TheQuickReadingOfDigitsAgreesWithThePlainOne) {
  for (const std::string text : {"1", "42", "12345678", "99999999"}) {
    const std::string padded = text + "7,abcdefg";
    EXPECT_EQ(KeyCode::ofFewDigits({padded.data(), text.size()}).value_or(KeyCode()).bits(), KeyCode::of(text).bits());
  }
  for (const std::string text : {"", "007", "1:", "1/", "12a4", "-1", "123456789", "1\xB1"}) {
    const std::string padded = text + "12345678";
    EXPECT_FALSE(KeyCode::ofFewDigits({padded.data(), text.size()})) << text;
  }
}

}  // namespace
}  // namespace zl::test
