#include <QApplication>
#include <QClipboard>
#include <QTableWidget>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::Contains;

class Logs : public WindowTest {};

TEST_F(Logs, ABinlogAsksForItsZoneItsTableAndItsSchemaAndThenShowsWhereEachChangeIs) {
  const QString folder = QStringLiteral(SOURCE_DIR "/tests/recordings/mysql-5.7/");
  click("Open files…");
  drop({folder + "binlog", folder + "dimension.csv"});
  EXPECT_THAT(textOf("Warnings"), HasSubstr("On the left, --time-zone is \"Time zone\"."));
  type("--time-zone", "+08:00");
  EXPECT_THAT(textOf("Warnings"), HasSubstr("several tables"));
  EXPECT_THAT(rowsOf("Tables in the log"), Contains(AllOf(testing::StartsWith("shop.item,"), HasSubstr("2019-06-26"))));

  auto& tables = find<QTableWidget>("Tables in the log");
  click(*tables.viewport(), tables.visualItemRect(tables.findItems("shop.item", Qt::MatchExactly).at(0)).center());
  EXPECT_THAT(textOf("Warnings"), HasSubstr("Give its CREATE TABLE"));
  QApplication::clipboard()->setText(QString::fromStdString(contentsOf(folder + "schema.sql")));
  click("Paste");
  EXPECT_THAT(textOf("Warnings"), HasSubstr("Days are cut in UTC+08. In UTC,"));
  click("Open");
  EXPECT_THAT(textOf("Status"), HasSubstr("days in UTC+08"));

  const Dataset& dataset = state().dataset();
  const Record* change = dataset.latest().changes.of(dataset.keyCount() - 1).front();
  state().select(Selection{static_cast<KeyIndex>(dataset.keyCount() - 1), {}, change});
  settle();
  EXPECT_THAT(textOf("Logged at"), testing::MatchesRegex("binlog.00000[234] at [0-9]+"));
  EXPECT_THAT(textOf("Time"), testing::MatchesRegex("2019-0[67]-.. ..:..:.. .UTC.08."));
  EXPECT_THAT(textOf("Transaction"), testing::StartsWith("XID "));
}

}  // namespace
}  // namespace zl::test
