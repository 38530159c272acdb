#include <QApplication>
#include <QClipboard>
#include <QComboBox>

#include "core/io/read/table_reader.h"
#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

using testing::Contains;
using testing::StartsWith;

class Importing : public WindowTest {
 protected:
  void choose(const QString& box, const QString& text) {
    auto& choices = find<QComboBox>(box);
    const int wanted = choices.findText(text);
    ASSERT_GE(wanted, 0);
    while (choices.currentIndex() != wanted)
      QTest::keyClick(&choices, choices.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    settle();
  }
  std::string commandLine() { return find<QLineEdit>("Command line").text().toStdString(); }
};

TEST_F(Importing, DroppedFilesGetRolesThatCanBeChanged) {
  click("Open files…");
  drop({scratch().write("it's.csv", "user;city;note;dt\n1;a;x;2019-07-01\n2;b;x;2019-07-01\n1;a;y;2019-07-02\n")});
  EXPECT_EQ(find<QComboBox>("Role of it's.csv").currentText(), u"Changes");
  EXPECT_THAT(rowsOf("Preview"), Contains("2,b,x,2019-07-01"));
  EXPECT_THAT(textOf("Warnings"), StartsWith("it's.csv:1: no one column is plainly the key"));
  EXPECT_FALSE(find("Open").isEnabled());

  click("Role of user");
  chooseFromMenu("key");
  EXPECT_THAT(textOf("Warnings"), HasSubstr("nothing is deleted"));
  choose("Role of it's.csv", "Full snapshots");
  click("Role of note");
  chooseFromMenu("not tracked");
  choose("--end-date", "inclusive");
  EXPECT_EQ(textOf("Role of dt"), "day or time ▾");
  click("Copy the command line");
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              AllOf(StartsWith("zipperlab-cli build --snapshots '"),
                    testing::EndsWith("it'\\''s.csv' --key user --ignore note --end-date inclusive")));
  click("Open");
  click("Table");
  EXPECT_EQ(rowsOf("Rows"), (Lines{"1,a,y,2019-07-01,9999-12-31", "2,b,x,2019-07-01,2019-07-01"}));
}

TEST_F(Importing, APastedResultOpensAndWarningsHaveTheirLines) {
  QApplication::clipboard()->setText(
      "+---+----+----------+----------+\n| id|city|start_date|  end_date|\n+---+----+----------+----------+\n"
      "|  1|杭州|2019-06-20|9999-12-31|\n+---+----+----------+----------+\n");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(textOf("About the file"), "pasted-1.txt is df.show output, with 4 columns.");
  drop({scratch().write("log.csv", "id,city,type,dt\n1,b,U,2019-06-21\n\\N,c,U,2019-06-21\n")});
  EXPECT_THAT(textOf("Warnings"), HasSubstr("Skipped 1 change with no key: log.csv:3"));
  click("Remove log.csv");
  EXPECT_THAT(commandLine(), testing::Not(HasSubstr("--changes")));
  click("Open");
  EXPECT_EQ(textOf("Verdict chip"), "✓ No findings");
}

TEST_F(Importing, OneDialogExportsEverythingInAnyFormat) {
  click("Debug a bad table");
  press(Qt::Key_E, Qt::ControlModifier);
  click("The findings");
  const std::string count = textOf("What will be written");
  exportAs("findings.xlsx");
  EXPECT_EQ(count, std::to_string(openTable(scratch().path("findings.xlsx"), {})->firstRows(999).size()) +
                       " rows will be written.");

  press(Qt::Key_E, Qt::ControlModifier);
  click("The whole zipper table");
  choose("End date", "end date inclusive");
  choose("Format", "Hive folder of text");
  type("File", scratch().path("warehouse"));
  click("Export");
  drop({scratch().path("warehouse")});
  EXPECT_THAT(textOf("Status"), HasSubstr("end date inclusive"));
  EXPECT_THAT(textOf("Verdict chip"), StartsWith("⚠"));
}

TEST_F(Importing, ThePanesFollowTheRealPartitionsAndInstants) {
  InputOptions options;
  options.changes << scratch().write(
      "log.csv", "id,v,op,ts\n1,a,I,2019-07-01 08:00:00\n1,b,U,2019-07-01 17:30:00\n1,c,U,2019-07-02 09:00:00\n");
  options.grain = "instant";
  options.partitionBy = "status";
  window().operations().open(options);
  settle();
  auto& timeline = find<TimelineView>("Timeline");
  const Lane lane = timeline.scene().lanes.at(0);
  EXPECT_EQ(lane.marks.size(), 3U);
  click(*timeline.viewport(), lane.bars.at(0).rect.center());
  EXPECT_THAT(textOf("Selected"), HasSubstr("07-01 08:00:00 until 07-01 17:30:00"));
  EXPECT_EQ(textOf("Stored in"), "dp=EXPIRED");
  click("Folders");
  EXPECT_EQ(rowsOf("Partition folders"), (Lines{"dp=EXPIRED,2,read", "dp=ACTIVE,1,read"}));
  press(Qt::Key_F4, {}, 2);
  clickTab("Step");
  EXPECT_THAT(textOf("SQL"), HasSubstr("INSERT OVERWRITE TABLE user_link PARTITION (dp)"));
}

}  // namespace
}  // namespace zl::test
