#include <gmock/gmock.h>
#include <zlib.h>

#include <QDirIterator>

#include "core/base/error.h"
#include "core/io/columnar/load_plugin.h"
#include "core/io/read/table_reader.h"
#include "core/io/write/table_output.h"
#include "core/model/typed_text.h"
#include "tests/support/random_source.h"
#include "tests/support/small_disk.h"

namespace zl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Images = std::vector<std::string>;

RowStream streamOf(const Names& columns, const Images& images, const Names& types = {}) {
  RowStream stream{"t", columns, ColumnTypes(columns.size()), images.size(), [images](Piece rows, ByteSink* lines) {
                     for (std::size_t row = rows.begin; lines && row < rows.end; ++row)
                       lines->append(images[row] + '\n');
                     return rows.end - rows.begin;
                   }};
  std::ranges::transform(types, stream.types.begin(), typeNamed);
  return stream;
}

Images readAll(const QString& path, const ReadOptions& options = {}) {
  return openTable(path, options)->firstRows(SIZE_MAX);
}

Images randomRows(unsigned seed, std::size_t count, bool fitsHiveText) {
  std::vector<Value> values{
      std::nullopt, "",       " ",    "007",     "1.50", "-0",   "NULL",    "null", "杭州", "a,b", "\"",
      "\"a\" b",    "x\"\"y", "a\tb", "C:\\new", "\\",   "=1+1", "_x0041_", "<b>&", "|",    "😀",  "9007199254740993",
      "2019-07-01"};
  if (!fitsHiveText) values.insert(values.end(), {"\\N", "two\nlines", "\r\n", "\x01", std::string("a\0b", 3)});
  const std::vector<Value> partitions{std::nullopt, "2019-07-01", "../..", "/etc", "a=b%41", "杭州 1", "x\ny"};
  std::mt19937 random(seed);
  Images images;
  for (std::size_t row = 0; row < count; ++row) {
    ByteSink image;
    image.append(std::to_string(row));
    for (const auto* among : std::initializer_list<const std::vector<Value>*>{&values, &values, &partitions}) {
      image.append(',');
      appendValue(image, (*among)[random() % among->size()]);
    }
    images.emplace_back(image.view());
  }
  return images;
}

QStringList everythingIn(const QString& folder) {
  QStringList paths;
  for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();)
    paths << files.next();
  return paths;
}

class EachFormat : public testing::TestWithParam<FormatInfo> {
 protected:
  void SetUp() override {
    if (isColumnar() && !hasColumnarPlugin()) GTEST_SKIP() << "built without Arrow";
  }
  static Format format() { return GetParam().format; }
  static bool isColumnar() {
    return QString(GetParam().title).contains(u"Parquet") || QString(GetParam().title).contains(u"ORC");
  }
  QString path() const { return scratch_.path("out"); }
  void write(RowStream rows, const QTimeZone& zone = {}) {
    rows.partitionColumns = 1;
    TableOutput(path(), format(), {}).write(rows, {std::string(nullField), zone, progress_});
  }
  const Scratch& scratch() const { return scratch_; }

 private:
  Scratch scratch_;
  Progress progress_;
};

TEST_P(EachFormat, GivesBackRandomTables) {
  const Names columns{"id", "城市", "a \"b\", c", "part"};
  for (const std::size_t count : {1, 40, 9000}) {
    Images rows = randomRows(static_cast<unsigned>(count), count, format() == Format::HiveText);
    write(streamOf(columns, rows));
    Images read = readAll(path());
    std::ranges::sort(rows);
    std::ranges::sort(read);
    ASSERT_EQ(read, rows);
    ASSERT_EQ(openTable(path(), {})->layout().columns, columns);
    ASSERT_EQ(everythingIn(scratch().path()).filter(path()), everythingIn(scratch().path()));
  }
}

TEST_P(EachFormat, KeepsTypedValuesExact) {
  const Names columns{"id", "price", "big", "ratio", "on", "day", "at", "bytes", "part"};
  const Names types{"bigint", "decimal(10,2)", "decimal(38,10)", "double", "boolean",
                    "date",   "timestamp",     "binary",         "date"};
  const Images rows{
      "-9223372036854775808,-0.50,9999999999999999999999999999.9999999999,0.1,true,1969-12-31,1969-12-31 "
      "23:59:58.000001,AP8=,2019-07-01",
      "9223372036854775807,12345678.90,-0.0000000001,1e+100,false,9999-12-31,9999-12-31 23:59:59.999999,,2019-07-01",
      R"(\N,\N,\N,\N,\N,\N,\N,\N,2019-07-01)",
      "1,0.00,0.0000000000,-2.0,true,2019-07-01,2019-11-03 01:30:00-05:00,,2019-07-01"};
  ReadOptions options;
  options.zone = QTimeZone("America/New_York");
  write(streamOf(columns, rows, types), options.zone);
  EXPECT_EQ(readAll(path(), options), rows);
  if (!isColumnar() && format() != Format::HiveText && format() != Format::Sqlite) return;
  Names found;
  const auto reader = openTable(path(), {});
  for (const ColumnType type : reader->layout().types)
    found.push_back(QString::fromStdString(hiveName(type)).toLower().toStdString());
  EXPECT_EQ(found, types);
}

TEST_P(EachFormat, AFullDiskLeavesTheOldExportAndNothingElse) {
  write(streamOf({"id", "part"}, {"1,a"}));
  const QStringList before = everythingIn(scratch().path());
  Images many;
  for (std::mt19937_64 random; many.size() < 30'000;) many.push_back(std::to_string(random()) + ",b");

  const SmallDisk disk;
  EXPECT_THAT([&] { write(streamOf({"id", "part"}, many)); },
              ThrowsMessage<UserError>(HasSubstr(path().toStdString())));
  EXPECT_EQ(everythingIn(scratch().path()), before);
  EXPECT_EQ(readAll(path()), Images{"1,a"});
}

TEST_P(EachFormat, AFileCutShortIsRefusedByName) {
  write(streamOf({"id", "a", "b", "part"}, Images(3000, "1000001,some text,more text,p")));
  QFile file(isFolder(format()) ? everythingIn(path()).filter("part-").front() : path());
  // Between two rows, nothing could show that text is cut.
  const bool isText = !isColumnar() && format() != Format::Sqlite && format() != Format::Workbook;
  ASSERT_TRUE(file.resize(isText ? file.size() - 18 : file.size() / 2));
  EXPECT_THAT([&] { readAll(path()); }, ThrowsMessage<UserError>(HasSubstr(file.fileName().toStdString())));
}

INSTANTIATE_TEST_SUITE_P(Formats, EachFormat, testing::ValuesIn(allFormats().begin(), allFormats().end()),
                         [](const auto& named) { return QString(named.param.name).replace(u'-', u'_').toStdString(); });

TEST(Formats, AValueThatAFormatCannotHoldIsRefused) {
  const Scratch scratch;
  Progress progress;
  const auto writing = [&](Format format, const RowStream& rows) {
    return [&, format, rows] { TableOutput(scratch.path("out"), format, {}).write(rows, {"\\N", {}, progress}); };
  };
  RowStream huge = streamOf({"id"}, {});
  huge.units = mostSheetRows + 1;
  huge.render = [](Piece rows, const ByteSink* lines) {
    EXPECT_EQ(lines, nullptr);
    return rows.end - rows.begin;
  };
  EXPECT_THAT(writing(Format::Workbook, huge), ThrowsMessage<UserError>(HasSubstr("1,048,576 rows are more")));
  EXPECT_THAT(writing(Format::Workbook, streamOf({"v"}, {std::string(40'000, 'x')})),
              ThrowsMessage<UserError>(HasSubstr("32,767")));
  EXPECT_THAT(writing(Format::HiveText, streamOf({"v"}, {"\"a\nb\""})),
              ThrowsMessage<UserError>(HasSubstr("column v")));
  if (hasColumnarPlugin()) {
    EXPECT_THAT(writing(Format::Parquet, streamOf({"v"}, {"1.505"}, {"decimal(5,2)"})),
                ThrowsMessage<UserError>(HasSubstr("DECIMAL(5,2)")));
  }
  EXPECT_THAT(everythingIn(scratch.path()), testing::IsEmpty());
}

TEST(Formats, ADamagedParquetPageIsNoticed) {
  if (!hasColumnarPlugin()) GTEST_SKIP() << "built without Arrow";
  const Scratch scratch;
  Progress progress;
  TableOutput(scratch.path("t.parquet"), Format::Parquet, {})
      .write(streamOf({"id", "a", "b", "c"}, randomRows(1, 3000, false)), {"\\N", {}, progress});
  std::string bytes = scratch.read("t.parquet");
  bytes[2000] ^= 1;
  EXPECT_THAT([&] { readAll(scratch.write("t.parquet", bytes)); },
              ThrowsMessage<UserError>(HasSubstr("t.parquet: this Parquet file cannot")));
}

TEST(Formats, GzipIsReadToItsLastMemberAndChecked) {
  const Scratch scratch;
  const QString path = scratch.path("t.csv.gz");
  const Images rows(60'000, "1,杭州");
  std::string half;
  for (std::size_t row = 0; row < rows.size() / 2; ++row) half += rows[row] + '\n';
  for (const std::string& text : {"\xEF\xBB\xBFid,v\n" + half, half}) {
    gzFile file = gzopen(qPrintable(path), "ab");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
  }
  EXPECT_TRUE(readAll(path) == rows);
  ASSERT_TRUE(QFile::resize(path, QFileInfo(path).size() - 3));
  EXPECT_THAT([&] { readAll(path); }, ThrowsMessage<UserError>(HasSubstr("t.csv.gz: this gzip file is cut short")));
}

}  // namespace
}  // namespace zl::test
