#include "ui/jobs/caption.h"

#include <QPainter>

#include "core/base/words.h"
#include "core/engine/narration.h"
#include "ui/theme/theme.h"

namespace zl {

Caption::Caption(const AppState& state) {
  setAccessibleName(say("Caption"));
  setFixedHeight(px(34));
  const auto refresh = [this, &state] {
    heading_ = say("%1:", stepHeading(state.history(), state.cursor()));
    report_ = stepReport(state.dataset(), state.history(), state.cursor());
    setAccessibleDescription(heading_ + u' ' + report_);
    update();
  };
  connect(&state, &AppState::workspaceChanged, this, refresh);
  connect(&state, &AppState::cursorChanged, this, refresh);
}

void Caption::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(0, height() - 1, width(), 1, theme().border);
  QRect box = rect().adjusted(px(12), 0, -px(12), -2);
  QFont font;
  const auto headingWidth = [&] { return QFontMetrics(boldFont(font)).horizontalAdvance(heading_) + px(10); };
  for (int size = 15; size >= 12; --size) {
    font.setPixelSize(px(size));
    if (headingWidth() + QFontMetrics(font).horizontalAdvance(report_) <= box.width()) break;
  }
  painter.setPen(theme().text);
  painter.setFont(boldFont(font));
  painter.drawText(box, Qt::AlignVCenter, heading_);
  box.setLeft(box.left() + headingWidth());
  painter.setFont(font);
  painter.drawText(box, Qt::AlignVCenter | Qt::TextWordWrap | Qt::TextDontClip, report_);
}

}  // namespace zl
