#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "ui/widgets/drawer_page.h"

namespace zl {

/// Tabs of pages, with the current page's controls beside the tabs.
class Drawer : public QWidget {
 public:
  Drawer();

  void add(const QString& title, DrawerPage* page);
  void reveal(DrawerPage* page) { tabs_->setCurrentIndex(pages_->indexOf(page)); }

 private:
  QTabBar* tabs_;
  QStackedWidget* controls_;
  QStackedWidget* pages_;
};

}  // namespace zl
