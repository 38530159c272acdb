#pragma once

#include <QEvent>
#include <QPainter>
#include <QWidget>

#include "ui/theme/theme.h"

namespace zl {

/// A frame around the pane that a lesson is about.
class Spotlight : public QWidget {
 public:
  explicit Spotlight(QWidget& pane) : QWidget(&pane) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setGeometry(pane.rect());
    pane.installEventFilter(this);
    show();
  }

 protected:
  bool eventFilter(QObject* /*pane*/, QEvent* event) override {
    if (event->type() == QEvent::Resize) setGeometry(parentWidget()->rect());
    return false;
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 5, 5);
  }
};

}  // namespace zl
