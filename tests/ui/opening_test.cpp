#include <QDir>
#include <QProcess>

#include "tests/ui/window_test.h"

namespace zl::test {
namespace {

class Opening : public WindowTest {
 protected:
  QString dimension() { return scratch().write("users.csv", "id,city\n1,<b>x</b>\n2,Köln\n"); }
  QString log() { return scratch().write("log.csv", "id,city,type,pt_days\n2,北京,update,2019-07-02\n"); }
};

TEST_F(Opening, DroppedFilesFindTheirRoles) {
  drop({log(), dimension()});
  click("Table");
  EXPECT_EQ(rowsOf("Rows"), (Lines{"1,<b>x</b>,2019-07-01,9999-12-31", "2,Köln,2019-07-01,2019-07-02",
                                   "2,北京,2019-07-02,9999-12-31"}));
}

TEST_F(Opening, AFailedDropLeadsToTheImportPageWhichBrowsesForMore) {
  const QString odd = scratch().write("odd.csv", "user,city,type,pt_days\n2,a,insert,2019-07-02\n");
  drop({odd});
  EXPECT_THAT(textOf("Message"), AllOf(HasSubstr("odd.csv:1"), HasSubstr("--key")));
  click("Change files or options…");
  click("Add files…");
  type("fileNameEdit", scratch().write("before.csv", "user,city\n3,b\n"));
  QTest::keyClick(&find("fileNameEdit"), Qt::Key_Return);
  settle();
  type("--key", "user");
  click("Open");
  EXPECT_EQ(textOf("Lane count"), "2 ids");
  EXPECT_FALSE(shows("Message"));
}

TEST_F(Opening, BadInputIsShownInPlaceAndKeepsWhatWasOpen) {
  click("Watch a zipper table grow");
  press(Qt::Key_F5, {}, 3);
  const std::string caption = textOf("Caption");
  drop({dimension(), scratch().write("bad.csv", "id,city,type,pt_days\n2,x,update,2019-13-02\n")});
  EXPECT_THAT(textOf("Message"), HasSubstr("bad.csv:2: in column pt_days"));
  EXPECT_EQ(textOf("Caption"), caption);
  EXPECT_EQ(textOf("Lane count"), "11 ids");
}

TEST_F(Opening, CancelledWorkIsNeverDelivered) {
  click("Watch a zipper table grow");
  InputOptions options;
  options.changes << log();
  window().operations().open(options);
  window().operations().runner().cancel();
  QTest::qWait(100);
  EXPECT_EQ(textOf("Lane count"), "11 ids");
}

TEST_F(Opening, AnExportNeverReplacesAnInput) {
  drop({dimension(), log()});
  const std::string before = scratch().read("log.csv");
  press(Qt::Key_E, Qt::ControlModifier);
  type("File", scratch().path("log.csv"));
  click("Replace the file");
  EXPECT_THAT(textOf("Message"), HasSubstr("one of the inputs"));
  EXPECT_EQ(scratch().read("log.csv"), before);
}

TEST_F(Opening, AScreenshotNeedsNoDisplay) {
  const auto shoot = [&](const QString& at, const QString& name) {
    QProcess program;
    program.setProcessEnvironment(QProcessEnvironment());
    program.start(QStringLiteral(WINDOW_PATH),
                  {"--dimension", dimension(), "--changes", log(), "--at", at, "--screenshot", scratch().path(name)});
    program.waitForFinished();
    return program.exitCode();
  };
  ASSERT_EQ(shoot("2019-07-02:2", "staged.png"), 0);
  ASSERT_EQ(shoot("2019-07-02", "done.png"), 0);
  EXPECT_EQ(QImage(scratch().path("done.png")).size(), QSize(1366, 768));
  EXPECT_NE(scratch().read("staged.png"), scratch().read("done.png"));
  EXPECT_EQ(shoot("2019-07-02:8", "none.png"), 2);
  EXPECT_FALSE(QFile::exists(scratch().path("none.png")));
}

}  // namespace
}  // namespace zl::test
