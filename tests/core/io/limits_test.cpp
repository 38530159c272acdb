#include <gmock/gmock.h>
#include <zlib.h>

#include "core/base/error.h"
#include "core/io/log/captured_log.h"
#include "core/io/read/table_reader.h"
#include "tests/support/scratch.h"

namespace zl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void readAll(TableReader& reader) {
  Progress progress;
  reader.read(progress, [](RowBlock&, std::size_t) {}, [](std::size_t) {});
}

auto refusal(const char* words) { return ThrowsMessage<UserError>(HasSubstr(words)); }

std::string repeated(const std::string& text, std::size_t times) {
  return QByteArray::fromStdString(text).repeated(static_cast<qsizetype>(times)).toStdString();
}

TEST(Limits, ARowOrAHeaderTooLongIsRefused) {
  const Scratch scratch;
  const QString tooLong = scratch.write("long.csv", "id,v\n1,a\n2,\"" + std::string(std::size_t{130} << 20, 'x'));
  EXPECT_THAT([&] { readAll(*openTable(tooLong, {})); }, refusal("long.csv:3: this row is over 64 MB"));
  std::string header = "id";
  for (int column = 0; column < 10'000; ++column) header += ",c" + std::to_string(column);
  EXPECT_THAT([&] { openTable(scratch.write("wide.csv", header + '\n'), {}); }, refusal("10,000"));
}

TEST(Limits, AFileThatUnpacksWithoutEndIsRefused) {
  const Scratch scratch;
  gzFile file = gzopen(qPrintable(scratch.path("t.csv.gz")), "wb9");
  gzputs(file, "id,v\n");
  const std::string rows = repeated("1," + std::string(1021, 'x') + '\n', 1024);
  for (int megabytes = 0; megabytes < 70; ++megabytes) gzwrite(file, rows.data(), static_cast<unsigned>(rows.size()));
  gzclose(file);
  EXPECT_THAT([&] { readAll(*openTable(scratch.path("t.csv.gz"), {})); }, refusal("unpacks to over"));
}

TEST(Limits, AFirstLineMayBeAsLongAsAnyOther) {
  const Scratch scratch;
  const std::string text(900'000, 'x');
  EXPECT_EQ(openTable(scratch.write("t.jsonl", R"({"id":1,"v":")" + text + "\"}\n"), {})->firstRows(1).front(),
            "1," + text);
  EXPECT_EQ(openTable(scratch.write("t.csv", "id," + text + "\n1,a\n"), {})->firstRows(1).front(), "1,a");
  EXPECT_TRUE(isCapturedLog(scratch.write(
      "log.json",
      R"({"data":{"id":1,"v":")" + text + R"("},"database":"s","table":"t","type":"insert","ts":1561000000})")));
}

TEST(Limits, DeepJsonStaysText) {
  const Scratch scratch;
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_EQ(openTable(scratch.write("t.jsonl", R"({"id":1,"v":)" + deep + "}\n"), {})->firstRows(1).front(),
            "1," + deep);
}

TEST(Reading, AFileThatIsRewrittenMeanwhileIsRefusedAndOneThatIsRenamedOverIsNot) {
  const Scratch scratch;
  const std::string rows = "id,v\n" + repeated("1,some text\n", 100'000);
  const QString path = scratch.write("t.csv", rows);
  std::unique_ptr<TableReader> reader = openTable(path, {});
  scratch.write("t.csv", rows.substr(0, rows.size() - 12));
  EXPECT_THAT([&] { readAll(*reader); }, refusal("changed while it was being read"));

  reader = openTable(path, {});
  std::filesystem::rename(scratch.write("new.csv", "id,v\n").toStdString(), path.toStdString());
  readAll(*reader);
  EXPECT_EQ(reader->linesRead(), 100'000);
}

}  // namespace
}  // namespace zl::test
