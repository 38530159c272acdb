#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>
#include <functional>

class QComboBox;
class QDialog;

class QTableView;

// Small pieces that all panes share. A `role` picks a rule of resources/theme/style.qss.
namespace zl {

template <class Widget>
Widget* withRole(Widget* widget, const char* role) {
  widget->setProperty("role", QLatin1String(role));
  widget->setAttribute(Qt::WA_StyledBackground);
  return widget;
}

/// For screen readers and tests alike.
template <class Widget>
Widget* named(Widget* widget, const QString& name) {
  widget->setAccessibleName(name);
  return widget;
}

/// A null item is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, QMargins margins = {}, int spacing = 6);
QVBoxLayout* column(QWidget* owner, QMargins margins = {}, int spacing = 0);

/// Makes Tab follow the order in which widgets were laid out, rather than that in which they joined the window.
void tabInLayoutOrder(QWidget& root);

/// These show their text as it is, never as HTML.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
QLabel* paragraph(const QString& text = {}, const char* role = "");
QString plainTooltip(const QString& text);
/// For buttons and menus, which would take a user's & for a shortcut.
QString withoutShortcut(QString text);

/// A pane's name in small capitals.
QLabel* paneTitle(const QString& title);
QToolButton* flatButton(const QString& text, const std::function<void()>& clicked = {});
/// A flat button that shows one of resources/icons, and its name as a tooltip.
QToolButton* iconButton(const char* picture, const QString& name, const std::function<void()>& clicked);
/// A flat button with an empty menu.
QToolButton* menuButton(const QString& name);
/// The wheel scrolls past it, and does not change it.
QComboBox* choiceBox(const QString& name, const QStringList& choices);
/// A list of things to choose from, at the side of a drawer.
QListWidget* choiceList(const QString& name);
void addChoice(QListWidget& list, const QString& text, const QIcon& picture = {});

/// A list with more items than this would be slow to fill. `addRemainder` says how many of `count` are left out.
inline constexpr std::size_t mostListed = 6000;
void addRemainder(QListWidget& list, std::size_t count);

/// Dense rows, no grid, and whole-row selection.
void makeCompact(QTableView& table);
/// Sizes columns by their first rows, since measuring all could take minutes.
void fitColumns(QTableView& table);
/// Adds the default button, which it returns, and Cancel.
QPushButton* addDialogButtons(QDialog& dialog, QBoxLayout& layout, const QString& acceptText);

/// A button that holds a layout, and is as tall as that needs.
class CardButton : public QPushButton {
 public:
  explicit CardButton(const char* role);
  QSize sizeHint() const override { return layout()->sizeHint(); }
  QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

/// One line that is cut short rather than widening its pane.
class ElidedLabel : public QLabel {
 public:
  explicit ElidedLabel(const char* role = "");
  QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool event(QEvent* event) override;
};

/// Text that does something when clicked, or is plain if it has nothing to do.
class Link : public QAbstractButton {
 public:
  Link();
  void set(const QString& label, std::function<void()> action = {});
  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString label_;
  std::function<void()> action_;
};

}  // namespace zl
