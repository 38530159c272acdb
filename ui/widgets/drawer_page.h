#pragma once

#include <QWidget>

namespace zl {

/// One tab of the drawer. It works only while it can be seen.
class DrawerPage : public QWidget {
 public:
  /// Shown beside the tabs while this page is.
  QWidget* controls() const { return controls_; }

 protected:
  virtual void refresh() = 0;

  void invalidate() {
    stale_ = !isVisible();
    if (!stale_) refresh();
  }
  void showEvent(QShowEvent* /*event*/) override {
    if (stale_) invalidate();
  }

 private:
  QWidget* controls_ = new QWidget(this);
  bool stale_ = false;
};

}  // namespace zl
