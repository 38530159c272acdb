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

  int tab() const { return tabs_->currentIndex(); }
  void setTab(int tab) { tabs_->setCurrentIndex(tab); }

 private:
  QTabBar* tabs_;
  QStackedWidget* controls_;
  QStackedWidget* pages_;
};

}  // namespace zl
