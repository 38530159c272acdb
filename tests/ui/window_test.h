#pragma once

#include <gmock/gmock.h>

#include <QTest>

#include "tests/support/scratch.h"
#include "ui/shell/main_window.h"

namespace zl::test {

using testing::AllOf;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

/// A real window, driven by mouse and key events and read through what it shows.
class WindowTest : public testing::Test {
 protected:
  WindowTest();

  MainWindow& window() { return *window_; }
  AppState& state() { return window_->state(); }
  const Scratch& scratch() const { return scratch_; }
  static Day day(int month, int date) { return Day::from({2019, month, date}).value_or(Day()); }

  /// The visible widget with this accessible name or button text. Throws if there is none.
  template <class Widget = QWidget>
  Widget& find(const QString& name) {
    for (QWidget* widget : visibleWidgets(name)) {
      if (auto* found = dynamic_cast<Widget*>(widget)) return *found;
    }
    throw std::runtime_error("nothing visible is called " + name.toStdString());
  }
  bool shows(const QString& name) { return !visibleWidgets(name).isEmpty(); }

  // Each of these waits for the background work that it starts.
  void click(const QString& name);
  void click(QWidget& widget, QPointF point, Qt::MouseButton button = Qt::LeftButton);
  void clickTab(const QString& title);
  void clickJob(Day day);
  void chooseFromMenu(const QString& text);
  /// The menu of a button runs its own event loop, so the choice has to be waiting for it.
  void pick(const QString& button, const QString& choice) {
    QTimer::singleShot(0, [&] { chooseFromMenu(choice); });
    click(button);
  }
  void drag(QWidget& widget, QPointF from, QPointF to);
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, int times = 1);
  void type(const QString& field, const QString& text);
  void drop(const QStringList& paths);
  void settle();

  /// Fills in the Export dialog, which is open, and returns what it writes.
  std::string exportAs(const QString& name);

  /// Types a name into the file dialog that is open.
  void chooseFile(const QString& name);
  std::string textOf(const QString& name);
  /// Each row of a table or list, with commas between its cells.
  Lines rowsOf(const QString& name);

 private:
  QList<QWidget*> visibleWidgets(const QString& name);

  Scratch scratch_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace zl::test
