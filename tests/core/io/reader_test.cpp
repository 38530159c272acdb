#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/engine/fold.h"
#include "core/project/load.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string snapshotOf(std::string_view dimension, InputOptions options = {}) {
  const Scratch scratch;
  options.dimension = scratch.write("d.csv", dimension);
  options.loadedOn = "2019-06-20";
  Progress progress;
  const Dataset dataset = loadDataset(options, progress);
  return csvOf(snapshotStream(dataset, builtTable(dataset), dataset.loadedOn));
}

TEST(Reader, EveryOrdinarySpellingGivesTheCleanRows) {
  const std::string clean = "id,name,note\n1,\"Ng, Al\",\\N\n2,张敏,\n";
  for (const std::string_view saved : {
           "id,name,note\r\n1,\"Ng, Al\",\\N\r\n2,张敏,",
           "id,name,note\r1,\"Ng, Al\",\\N\r2,张敏,\r",
           "\xEF\xBB\xBFid;name;note\n1;Ng, Al;\\N\n2;张敏;\n",
           "id\tname\tnote\n1\tNg, Al\tNULL\n2\t张敏\t\n",
           "t.id|t.name|t.note\n1|Ng, Al|\\N\n2|张敏|\n",
           "\"id\",\"name\",\"note\"\n\"1\",\"Ng, Al\",\\N\n\"2\",\"张敏\",\"\"\n",
           "Users, June\n\n id , name , note \n,,\n1,\"Ng, Al\",\\N\n\n2,张敏,\n,,\n",
           "Users,,\nid,name,note\n2,张敏,\n1,\"Ng, Al\",\\N\n",
           "id,name,note,\n1,\"Ng, Al\",\\N,\n2,张敏,,\n",
       }) {
    EXPECT_EQ(snapshotOf(saved), clean) << saved;
  }
}

TEST(Reader, AFileThatIsCutInsideItsLastDateIsRefused) {
  EXPECT_THAT([] { snapshotOf("id,born\n1,2019-07-10\n2,2019-07-2"); },
              ThrowsMessage<UserError>(HasSubstr("d.csv:3: the file seems to be cut off")));
  EXPECT_EQ(snapshotOf("id,born\n1,2019-7-10\n2,2019-11-2"), "id,born\n1,2019-7-10\n2,2019-11-2\n");
}

TEST(Reader, AStyleThatTheWholeFileKeepsIsNotData) {
  EXPECT_EQ(snapshotOf("id, name, note\n1, a, \\N\n"), "id,name,note\n1,a,\\N\n");
  EXPECT_EQ(snapshotOf("id,name,note\n1, a, b\n"), "id,name,note\n1, a, b\n");
  EXPECT_EQ(snapshotOf("\"id\",\"note\"\n\"1\",\"\\N\"\n"), "id,note\n1,\\N\n");
}

TEST(Reader, DecodesOnlyWhatTheMarkOrTheOptionSays) {
  const std::string chinese = "id,name\n1,a\n2,\xD5\xC5\xC3\xF4\n";
  EXPECT_THAT([&] { snapshotOf(chinese); },
              ThrowsMessage<UserError>(AllOf(HasSubstr("d.csv:3"), HasSubstr("--encoding"))));
  InputOptions options;
  options.encoding = "GB18030";
  EXPECT_EQ(snapshotOf(chinese, options), "id,name\n1,a\n2,张敏\n");
  EXPECT_THAT([&] { snapshotOf("id,name\n1,a\n2,\xD5\x01\n", options); },
              ThrowsMessage<UserError>(HasSubstr("d.csv:3")));
  const std::u16string wide = u"\uFEFFid,name\n2,张敏\n";
  EXPECT_EQ(snapshotOf({reinterpret_cast<const char*>(wide.data()), wide.size() * 2}), "id,name\n2,张敏\n");
}

TEST(Reader, RowsSurviveBlockBoundariesAndErrorsKeepTheirLine) {
  std::string text = "id,note\n";
  for (int id = 1; id <= 60'000; ++id) {
    text += std::to_string(id) + (id % 3 == 0 ? ",\"a\n\"\"b\"\",\n" + std::string(id % 40, 'c') + "\"\n" : ",plain\n");
  }
  text += "60001,\"" + std::string(700'000, '\n') + "\"\n";
  ASSERT_TRUE(snapshotOf(text) == text);
  const std::string line = std::to_string(std::ranges::count(text, '\n') + 1);
  EXPECT_THAT([&] { snapshotOf(text + "1,2,3\n"); }, ThrowsMessage<UserError>(HasSubstr("d.csv:" + line + ":")));
}

TEST(Reader, ManyTextKeysComeOutWholeAndInOrder) {
  std::set<std::string> keys;
  for (unsigned number = 0; number < 150'000; ++number)
    keys.insert("customer-of-long-standing-" + std::to_string(number * 2'654'435'761U));
  std::string sorted = "id,v\n";
  std::string reversed = "id,v\n";
  for (const std::string& key : keys) sorted += key + ",x\n";
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) reversed += *key + ",x\n" + *key + ",x\n";
  EXPECT_TRUE(snapshotOf(reversed) == sorted);
}

TEST(Reader, ALargeTableWithFewClosedRowsStillShowsItsInclusiveEnds) {
  std::string text = "id,v,start_date,end_date\n";
  for (int id = 1; id < 300'000; ++id) text += std::to_string(id) + ",same,2019-06-01,9999-12-31\n";
  text += "300000,old,2019-06-01,2019-06-10\n300000,new,2019-06-11,9999-12-31\n";
  const Scratch scratch;
  InputOptions options;
  options.table = scratch.write("t.csv", text);
  const Day day = *Day::from({2019, 6, 10});
  Progress progress;
  const Dataset dataset = loadTablePart(options, {day}, progress);
  EXPECT_TRUE(csvOf(snapshotStream(dataset, dataset.storedTable(), day)).ends_with("\n300000,old\n"));
}

}  // namespace
}  // namespace zl::test
