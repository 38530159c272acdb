#pragma once

#include <QButtonGroup>
#include <QWidget>

class QToolButton;

namespace zl {

/// A row of buttons of which one is chosen. Where there is no room for them, it is a menu.
class ViewSwitch : public QWidget {
  Q_OBJECT

 public:
  ViewSwitch(const QString& name, const QStringList& choices);

  int current() const { return group_.checkedId(); }
  void setCurrent(int choice);
  QSize sizeHint() const override { return buttons_->sizeHint(); }
  QSize minimumSizeHint() const override;

 Q_SIGNALS:
  void chosen(int choice);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QButtonGroup group_;
  QWidget* buttons_;
  QToolButton* menu_;
};

}  // namespace zl
