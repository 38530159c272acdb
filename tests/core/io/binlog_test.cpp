#include <gmock/gmock.h>

#include "core/audit/audit.h"
#include "core/base/error.h"
#include "core/engine/fold.h"
#include "core/io/log/binlog/events.h"
#include "core/io/read/table_reader.h"
#include "core/project/file/project_file.h"
#include "core/project/load.h"
#include "core/project/log/log_table.h"
#include "tests/support/random_source.h"

namespace zl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// tests/servers/compare.py made these, with each day's SELECT.
QString recorded(const QString& path) { return QStringLiteral(SOURCE_DIR "/tests/recordings/") + path; }

InputOptions optionsFor(const QString& name) {
  InputOptions options{.dimension = recorded(name + "/dimension.csv"),
                       .changes = {recorded(name + "/binlog")},
                       .sourceTable = "shop.item",
                       .loadedOn = "2019-06-25",
                       .timeZone = "+08:00"};
  if (QFile::exists(recorded(name + "/schema.sql"))) options.schema = recorded(name + "/schema.sql");
  return options;
}

Dataset load(const InputOptions& options) {
  Progress progress;
  return loadDataset(options, progress);
}

std::string built(const InputOptions& options) {
  const Dataset dataset = load(options);
  return csvOf(dataset, builtTable(dataset));
}

/// Each row's values by name, without those that are NULL.
std::multiset<std::map<std::string, std::string>> rowsIn(const QString& path) {
  const std::unique_ptr<TableReader> reader = openTable(path, {});
  const Names& names = reader->layout().columns;
  std::multiset<std::map<std::string, std::string>> rows;
  for (const std::string& image : reader->firstRows(1000)) {
    std::map<std::string, std::string> row;
    for (std::size_t column = 0; const Value& value : decodeAll(image, names.size())) {
      if (value) row[names[column]] = *value;
      ++column;
    }
    rows.insert(row);
  }
  return rows;
}

class Recording : public testing::TestWithParam<const char*> {};

TEST_P(Recording, EachDayIsTheServersOwnSelect) {
  const Scratch scratch;
  const Dataset dataset = load(optionsFor(GetParam()));
  EXPECT_THAT(dataset.allNotices(), testing::IsEmpty());
  RowStream days = snapshotsStream(dataset, builtTable(dataset), {dataset.loadedOn + 1, dataset.latest().until});
  days.columns.back() = "day";
  EXPECT_EQ(rowsIn(scratch.write("days.csv", csvOf(days))), rowsIn(recorded(GetParam()) + "/select.csv.gz"));
}

TEST_P(Recording, ItsChangesAsATableAndItsProjectBuildTheSame) {
  const Scratch scratch;
  Progress progress;
  const SharedWorkspace workspace = openWorkspace(optionsFor(GetParam()), progress);
  const Dataset& dataset = *workspace->dataset;
  const std::string table = csvOf(dataset, builtTable(dataset));
  const std::string changes = csvOf(changesStream(dataset, progress));
  EXPECT_TRUE(table == built({.dimension = scratch.write(
                                  "start.csv", csvOf(snapshotStream(dataset, builtTable(dataset), dataset.loadedOn))),
                              .changes = {scratch.write("changes.csv", changes)},
                              .loadedOn = "2019-06-25"}));
  saveProject({workspace}, scratch.path("p.zlab"), progress);
  const Dataset reopened = load({.project = scratch.path("p.zlab")});
  EXPECT_TRUE(changes == csvOf(changesStream(reopened, progress)));
  EXPECT_EQ(reopened.zoneSummary(), dataset.zoneSummary());
}

INSTANTIATE_TEST_SUITE_P(Binlog, Recording,
                         testing::Values("mysql-5.7", "mysql-8.4-full-metadata", "mysql-8.4-minimal-image",
                                         "mariadb-10.11-compressed"));

/// A copy of a recording to do harm to.
class HarmedBinlog : public testing::Test {
 protected:
  HarmedBinlog() {
    options_.changes = {scratch_.path("binlog")};
    for (const int number : {2, 3, 4}) write(number, original(number));
  }

  static std::string original(int number) {
    return contentsOf(recorded(QString("mysql-5.7/binlog/binlog.00000%1").arg(number)));
  }
  QString write(int number, std::string_view bytes) const {
    return scratch_.write(QString("binlog/binlog.00000%1").arg(number), bytes);
  }
  /// Where each event of this type ends.
  static std::vector<std::size_t> endsOf(EventType type, const std::string& bytes) {
    std::vector<std::size_t> ends;
    for (std::size_t at = 4; at < bytes.size();) {
      const auto found = static_cast<EventType>(bytes[at + 4]);
      at += qFromLittleEndian<std::uint32_t>(&bytes[at + 9]);
      if (found == type) ends.push_back(at);
    }
    return ends;
  }
  void expectRefusal(const std::string& words) const {
    EXPECT_THAT([&] { load(options_); }, ThrowsMessage<UserError>(HasSubstr(words)));
  }
  InputOptions& options() { return options_; }

 private:
  Scratch scratch_;
  InputOptions options_ = optionsFor("mysql-5.7");
};

TEST_F(HarmedBinlog, ALastFileCutShortGivesItsWholeTransactionsAndANotice) {
  QFile::remove(write(4, ""));
  const std::string whole = original(3);
  const std::vector<std::size_t> commits = endsOf(EventType::Xid, whole);
  ASSERT_GT(commits.size(), 4);
  write(3, whole.substr(0, commits[3]));
  const std::string expected = built(options());
  const std::vector<std::size_t> starts = endsOf(EventType::AnonymousGtid, whole);
  const std::size_t next = *std::ranges::upper_bound(starts, commits[3] + 100);
  for (const std::size_t size : {commits[3] + 1, commits[3] + 20, std::min(next, commits[4]) - 2}) {
    write(3, whole.substr(0, size));
    EXPECT_TRUE(built(options()) == expected) << size;
    EXPECT_THAT(load(options()).notices.join(u' ').toStdString(), HasSubstr("stops in the middle of a transaction"));
  }
}

TEST_F(HarmedBinlog, NoChangedByteIsMisread) {
  const std::string expected = built(options());
  const std::string whole = original(3);
  for (std::size_t at = 0; at < whole.size(); at += at < 400 ? 3 : 101) {
    std::string damaged = whole;
    damaged[at] ^= 0x20;
    write(3, damaged);
    try {
      ASSERT_TRUE(built(options()) == expected) << at;
    } catch (const UserError& error) {
      ASSERT_THAT(error.what(), HasSubstr("binlog.000003")) << at;
    }
  }
  write(3, whole.substr(0, 300) + "?" + whole.substr(301));
  expectRefusal("checksum is wrong");
}

TEST_F(HarmedBinlog, AGapACutAndEncryptionAreRefused) {
  write(3, original(3).substr(0, 1000));
  expectRefusal("cut short here");
  write(3, "\375bin" + original(3).substr(4));
  expectRefusal("binlog.000003: this log is encrypted");
  QFile::remove(write(3, ""));
  expectRefusal("binlog.000003, is missing");
}

TEST_F(HarmedBinlog, FilesMayComeInAnyOrderButNotTwice) {
  const std::string expected = built(options());
  options().changes = {write(4, original(4)), write(2, original(2)), write(3, original(3))};
  EXPECT_TRUE(built(options()) == expected);
  options().changes << recorded("mysql-5.7/binlog/binlog.000003");
  expectRefusal("the same log as");
}

TEST_F(HarmedBinlog, WhatItNeedsIsAskedFor) {
  const InputOptions whole = options();
  options().schema.reset();
  expectRefusal("does not name the columns of shop.item. Give its CREATE TABLE with --schema");
  options().schema = recorded("mariadb-10.11-compressed/schema.sql");
  expectRefusal("as it was when the log began");
  (options() = whole).timeZone.reset();
  expectRefusal("--time-zone");
  (options() = whole).sourceTable = "shop.nothing";
  expectRefusal("Its tables are: shop._item_gho, shop.item");
  options() = optionsFor("mariadb-10.11-statements");
  expectRefusal(
      "binlog.000002 at 381: shop.item is changed by a statement whose rows are not logged. The server needs "
      "binlog_format=ROW");
  (options() = optionsFor("mysql-8.4-minimal-image")).dimension.reset();
  expectRefusal("other values are not known");
}

TEST(Binlog, AReplaceResetsTheColumnsThatItsMinimalImageLeavesOut) {
  const Dataset dataset = load(optionsFor("mariadb-10.11-replace"));
  EXPECT_EQ(csvOf(snapshotStream(dataset, builtTable(dataset), dataset.latest().until)),
            "id,name,level\n1,x,7\n2,y,2\n3,by other,3\n");
}

TEST(Binlog, AStoredTableCompletesMinimalImagesAsADimensionDoes) {
  const Scratch scratch;
  Progress progress;
  InputOptions options = optionsFor("mysql-8.4-minimal-image");
  options.table = scratch.write("table.csv", built(options));
  options.dimension.reset();
  const Dataset dataset = load(options);
  const Audit audit = auditTable(storedTableOf(dataset), false, progress);
  EXPECT_THAT(audit.findings, testing::IsEmpty());
  EXPECT_THAT(dataset.pairing.tableOnly, testing::IsEmpty());
  EXPECT_THAT(dataset.pairing.derived, testing::IsEmpty());
}

}  // namespace
}  // namespace zl::test
