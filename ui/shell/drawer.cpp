#include "ui/shell/drawer.h"

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

Drawer::Drawer() : tabs_(named(new QTabBar, say("Drawer"))), controls_(new QStackedWidget), pages_(new QStackedWidget) {
  withRole(this, "pane");
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setUsesScrollButtons(false);
  auto* bar = withRole(new QWidget, "bar");
  auto* divider = withRole(new QWidget, "divider");
  divider->setFixedSize(1, px(14));
  QHBoxLayout* barLayout = row({tabs_, divider, controls_}, {4, 0, 6, 0}, 5);
  barLayout->setStretch(2, 1);
  bar->setLayout(barLayout);
  bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  QVBoxLayout* layout = column(this);
  layout->addWidget(bar);
  layout->addWidget(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, controls_, &QStackedWidget::setCurrentIndex);
  connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
}

void Drawer::add(const QString& title, DrawerPage* page) {
  controls_->addWidget(page->controls());
  pages_->addWidget(page);
  tabs_->addTab(title);
}

}  // namespace zl
