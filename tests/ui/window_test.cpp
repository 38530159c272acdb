#include "tests/ui/window_test.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>

#include "ui/jobs/job_strip.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"

namespace zl::test {

WindowTest::WindowTest() {
  QSettings().clear();
  setLanguage("en");
  applyTheme(false);
  window_ = std::make_unique<MainWindow>();
  window_->player().setStepTime(std::chrono::milliseconds(6));
  window_->show();
  EXPECT_TRUE(QTest::qWaitForWindowActive(window_.get()));
}

QList<QWidget*> WindowTest::visibleWidgets(const QString& name) {
  const QWidget* root = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window_.get();
  QList<QWidget*> widgets = root->findChildren<QWidget*>();
  widgets.removeIf([&](const QWidget* widget) {
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return !widget->isVisible() || (widget->accessibleName() != name && widget->objectName() != name &&
                                    (!button || button->text().remove(u'&') != name));
  });
  return widgets;
}

void WindowTest::settle() {
  // One piece of work may queue the next.
  for (int quiet = 0; quiet < 3; quiet = TaskRunner::anyBusy(*window_) ? 0 : quiet + 1) QTest::qWait(1);
}

void WindowTest::click(const QString& name) {
  auto& button = find<QAbstractButton>(name);
  click(button, QPoint(std::min(10, button.width() / 2), button.height() / 2));
}

void WindowTest::click(QWidget& widget, QPointF point, Qt::MouseButton button) {
  QTest::mouseClick(&widget, button, {}, point.toPoint());
  settle();
}

void WindowTest::clickTab(const QString& title) {
  auto& tabs = find<QTabBar>("Drawer");
  int tab = 0;
  while (tab < tabs.count() && !tabs.tabText(tab).startsWith(title)) ++tab;
  click(tabs, tabs.tabRect(tab).center());
}

void WindowTest::clickJob(Day day) {
  auto& strip = find<JobStrip>("Jobs");
  const auto job = static_cast<JobIndex>(state().history().findJob(day) - state().history().jobs.data());
  const JobChip chip = *std::ranges::find_if(strip.chips(), [&](const JobChip& some) { return some.last >= job; });
  click(strip, {chip.rect.left() + chip.rect.width() * (job - chip.first + 0.5) / (chip.last - chip.first + 1),
                chip.rect.center().y()});
}

void WindowTest::chooseFromMenu(const QString& text) {
  auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  ASSERT_NE(menu, nullptr);
  const QList<QAction*> actions = menu->actions();
  const auto action = std::ranges::find(actions, text, &QAction::text);
  ASSERT_NE(action, actions.end());
  const QMenu* inner = (*action)->menu();
  click(*menu, menu->actionGeometry(*action).center());
  EXPECT_TRUE(!inner || QTest::qWaitFor([&] { return inner->isVisible(); }));
}

void WindowTest::drag(QWidget& widget, QPointF from, QPointF to) {
  QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
  QTest::mouseMove(&widget, ((from + to) / 2).toPoint());
  QTest::mouseMove(&widget, to.toPoint());
  QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
  settle();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers, int times) {
  QWidget* front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window_.get();
  front->activateWindow();
  EXPECT_TRUE(QTest::qWaitForWindowActive(front));
  for (int time = 0; time < times; ++time) QTest::keyClick(front->windowHandle(), key, modifiers);
  settle();
}

void WindowTest::type(const QString& field, const QString& text) {
  QWidget& edit = find(field);
  edit.setFocus();
  QTest::keyClick(&edit, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&edit, text);
  settle();
}

void WindowTest::drop(const QStringList& paths) {
  QList<QUrl> urls;
  for (const QString& path : paths) urls << QUrl::fromLocalFile(path);
  QMimeData data;
  data.setUrls(urls);
  QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &enter);
  ASSERT_TRUE(enter.isAccepted());
  QDropEvent release({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &release);
  settle();
}

std::string WindowTest::exportAs(const QString& name) {
  type("File", scratch_.path(name));
  click("Export");
  return scratch_.read(name);
}

void WindowTest::chooseFile(const QString& name) {
  type("fileNameEdit", scratch_.path(name));
  QTest::keyClick(&find("fileNameEdit"), Qt::Key_Return);
  settle();
}

std::string WindowTest::textOf(const QString& name) {
  const QWidget& widget = find(name);
  if (const auto* label = qobject_cast<const QLabel*>(&widget)) return label->text().toStdString();
  if (const auto* edit = qobject_cast<const QPlainTextEdit*>(&widget)) return edit->toPlainText().toStdString();
  if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) return button->text().toStdString();
  return widget.accessibleDescription().toStdString();
}

Lines WindowTest::rowsOf(const QString& name) {
  const QAbstractItemModel& model = *find<QAbstractItemView>(name).model();
  Lines rows;
  for (int row = 0; row < model.rowCount(); ++row) {
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column) cells << model.index(row, column).data().toString();
    rows.push_back(cells.join(u',').toStdString());
  }
  return rows;
}

}  // namespace zl::test
