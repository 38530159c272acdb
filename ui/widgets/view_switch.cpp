#include "ui/widgets/view_switch.h"

#include <QMenu>

#include "core/base/words.h"
#include "ui/widgets/parts.h"

namespace zl {

ViewSwitch::ViewSwitch(const QString& name, const QStringList& choices)
    : buttons_(new QWidget(this)), menu_(menuButton(name)) {
  menu_->setParent(this);
  buttons_->setLayout(row({}, {}, 0));
  for (int choice = 0; const QString& text : choices) {
    QToolButton* button = flatButton(text);
    button->setCheckable(true);
    buttons_->layout()->addWidget(button);
    menu_->menu()->addAction(text, button, &QToolButton::click);
    group_.addButton(button, choice++);
  }
  connect(&group_, &QButtonGroup::idClicked, this, [this](int choice) {
    setCurrent(choice);
    Q_EMIT chosen(choice);
  });
  setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  setCurrent(0);
}

void ViewSwitch::setCurrent(int choice) {
  group_.button(choice)->setChecked(true);
  menu_->setText(say("%1 ▾", group_.button(choice)->text()));
  menu_->adjustSize();
  updateGeometry();
}

QSize ViewSwitch::minimumSizeHint() const { return menu_->sizeHint(); }

void ViewSwitch::resizeEvent(QResizeEvent* /*event*/) {
  const bool fits = width() >= sizeHint().width();
  buttons_->setVisible(fits);
  buttons_->setGeometry(rect());
  menu_->setVisible(!fits);
  menu_->adjustSize();
}

}  // namespace zl
