#pragma once

#include <QByteArray>

class QWidget;

namespace zl {

/// At twice the screen's resolution, so that it stays sharp on a slide.
void copyPicture(QWidget& pane);
QByteArray pngOf(QWidget& pane);
/// Shapes and text stay shapes and text.
QByteArray svgOf(QWidget& pane);

}  // namespace zl
