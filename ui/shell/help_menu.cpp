#include <QFile>
#include <QMenuBar>
#include <QMessageBox>

#include "core/base/words.h"
#include "ui/shell/commands.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

QString readingText() {
  return say("Each bar in the timeline is one row of the table: an id's values, from its start date to its end date. "
             "An arrow means that it is still open. Marks are changes in the log.\n\n"
             "Each cell in the matrix is one partition, and shows its row count. A green outline means written by "
             "this step; red dashes mean dropped.\n\n"
             "The orange line is the day being queried, and the orange block is what that query reads. Drag the line "
             "to query another day.\n\n"
             "Ctrl+wheel zooms, dragging pans, and the arrow keys select. Right-click a job or an id to stop there "
             "while playing.") +
         "\n\n" + say("To try something out, double-click a lane to add a change, or drag a mark to another day.");
}

QString aboutText() {
  QFile credits(QStringLiteral(":/third-party.txt"));
  credits.open(QIODevice::ReadOnly | QIODevice::Text);
  return say("ZipperLab %1 inspects and simulates zipper tables.\nIt is free software under the GNU GPL, version 3.",
             std::string_view(ZIPPERLAB_VERSION)) +
         "\n\n" + say("It uses the work of others, under these licences:") + "\n\n" +
         QString::fromUtf8(credits.readAll()).trimmed();
}

void showText(QWidget& window, const QString& title, const QString& text, const QPixmap& picture = {}) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Close, &window);
  if (!picture.isNull()) box->setIconPixmap(picture);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

}  // namespace

void addHelpMenu(Commands& commands) {
  MainWindow& window = commands.window();
  commands.enter(window.menuBar()->addMenu(say("&Help")));
  commands.add(
      say("&Reading the window"), "F1", [&window] { showText(window, say("Reading the window"), readingText()); },
      nullptr);
  commands.add(
      say("&About ZipperLab"), "",
      [&window] { showText(window, say("About ZipperLab"), aboutText(), window.windowIcon().pixmap(px(48))); },
      nullptr);
}

}  // namespace zl
