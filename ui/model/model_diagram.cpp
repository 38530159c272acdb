#include "ui/model/model_diagram.h"

#include <QAbstractButton>
#include <QPainter>
#include <QPainterPath>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

using BoxRole = ModelBox::Role;

int headHeight() { return px(36); }
int lineHeight() { return px(15); }

class BoxButton : public QAbstractButton {
 public:
  BoxButton(ModelBox box, QWidget* parent) : QAbstractButton(parent), box_(std::move(box)) {
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(box_.name);
    setAccessibleDescription(subtitle());
    setToolTip(plainTooltip(box_.name + u'\n' + listed(box_.columns)));
  }

  const ModelBox& box() const { return box_; }
  int fullHeight() const { return headHeight() + lineHeight() * static_cast<int>(box_.columns.size()) + px(7); }

  /// In its parent: the middle of that column's line, or of its title if there is no room for that.
  int yOf(const std::string& column) const {
    const auto line = static_cast<int>(findName(box_.columns, column).value_or(box_.columns.size()));
    return y() +
           (line < linesShown() ? headHeight() + px(2) + line * lineHeight() + lineHeight() / 2 : headHeight() / 2);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
    painter.fillPath(outline, theme().surface);
    painter.setClipRect(0, 0, width(), headHeight());
    painter.fillPath(outline, box_.role == BoxRole::Result
                                  ? theme().addedSoft
                                  : (box_.role == BoxRole::Facts ? theme().asOfSoft : theme().selection));
    painter.setClipping(false);
    painter.strokePath(outline, QPen(isChecked() ? theme().accent : (hasFocus() ? theme().text : theme().border),
                                     isChecked() ? 2 : 1));

    const auto write = [&](int top, const QString& text, const QFont& font, const QColor& colour) {
      const QRect line(px(8), top, width() - px(14), lineHeight() + px(1));
      painter.setFont(font);
      painter.setPen(colour);
      painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                       QFontMetrics(font).elidedText(text, Qt::ElideRight, line.width()));
    };
    write(px(3), box_.name, boldFont(), theme().text);
    write(px(19), subtitle(), smallFont(), theme().muted);
    for (int line = 0; line < linesShown(); ++line) {
      const std::string& name = box_.columns[line];
      const bool isKey = findName(box_.key, name).has_value();
      write(headHeight() + px(2) + line * lineHeight(), toText(name), isKey ? boldFont(smallFont()) : smallFont(),
            isKey ? theme().accent : theme().text);
    }
    if (height() < fullHeight() && linesThatFit() > 0)
      write(headHeight() + px(2) + linesShown() * lineHeight(),
            say("… and %1 more.", box_.columns.size() - linesShown()), smallFont(), theme().muted);
  }

 private:
  int linesThatFit() const { return (height() - headHeight() - px(4)) / lineHeight(); }
  int linesShown() const {
    return height() >= fullHeight() ? static_cast<int>(box_.columns.size()) : std::max(0, linesThatFit() - 1);
  }

  QString subtitle() const {
    const QString kind =
        box_.role == BoxRole::Facts ? say("facts") : (box_.hasHistory ? say("zipper table") : say("plain table"));
    return box_.rowCount ? (box_.hasHistory ? say("%1 · %2", rowsText(*box_.rowCount), kind) : rowsText(*box_.rowCount))
                         : kind;
  }

  ModelBox box_;
};

BoxButton& boxOf(QAbstractButton* button) { return *static_cast<BoxButton*>(button); }

}  // namespace

ModelDiagram::ModelDiagram() {
  withRole(this, "bar");
  setAccessibleName(say("Diagram"));
  setMinimumHeight(px(150));
  connect(&boxes_, &QButtonGroup::idClicked, this, &ModelDiagram::boxChosen);
}

void ModelDiagram::setBoxes(const std::vector<ModelBox>& boxes, std::size_t chosen) {
  qDeleteAll(boxes_.buttons());
  for (std::size_t number = 0; const ModelBox& box : boxes) {
    auto* button = new BoxButton(box, this);
    button->setChecked(number == chosen);
    button->show();
    boxes_.addButton(button, static_cast<int>(number++));
  }
  layOut();
}

void ModelDiagram::resizeEvent(QResizeEvent* /*event*/) { layOut(); }

void ModelDiagram::layOut() {
  std::map<int, std::vector<BoxButton*>> columns;
  for (QAbstractButton* button : boxes_.buttons()) columns[boxOf(button).box().depth].push_back(&boxOf(button));
  const int count = std::max(1, static_cast<int>(columns.size()));
  const int gap = std::clamp(width() / count / 5, px(14), px(56));
  const int boxWidth = std::min(px(170), (width() - px(24) - gap * (count - 1)) / count);
  for (int left = (width() - count * boxWidth - (count - 1) * gap) / 2; const auto& [depth, buttons] : columns) {
    const int room = (height() - px(12)) / static_cast<int>(buttons.size());
    for (int top = px(6); BoxButton * button : buttons) {
      const int tall = std::min(button->fullHeight(), room - px(4));
      button->setGeometry(left, top + (room - tall) / 2, boxWidth, tall);
      top += room;
    }
    left += boxWidth + gap;
  }
  update();
}

void ModelDiagram::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme().accent, 1.5));
  int inputsEnd = 0;
  int resultsBegin = width();
  for (QAbstractButton* button : boxes_.buttons()) {
    const BoxButton& target = boxOf(button);
    if (target.box().role == BoxRole::Result) {
      resultsBegin = std::min(resultsBegin, target.x());
    } else {
      inputsEnd = std::max(inputsEnd, target.geometry().right());
    }
    for (const ModelBox::Link& link : target.box().links) {
      const BoxButton& source = boxOf(boxes_.button(static_cast<int>(link.fromBox)));
      const QPointF from(source.geometry().right(), source.yOf(link.fromColumn));
      const QPointF to(target.x(),
                       target.yOf(findName(target.box().columns, link.fromColumn) || target.box().key.empty()
                                      ? link.fromColumn
                                      : target.box().key.front()));
      QPainterPath curve(from);
      curve.cubicTo({(from.x() + to.x()) / 2, from.y()}, {(from.x() + to.x()) / 2, to.y()}, to);
      painter.drawPath(curve);
    }
  }
  if (resultsBegin == width()) return;
  const QPointF tip((inputsEnd + resultsBegin) / 2.0 + px(4), height() / 2.0);
  painter.setPen(QPen(theme().added, px(2), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(QPolygonF{{tip + QPointF(-px(7), -px(8)), tip, tip + QPointF(-px(7), px(8))}});
}

}  // namespace zl
