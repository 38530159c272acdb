#include "ui/shell/pictures.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QSvgGenerator>
#include <QWidget>

#include "ui/theme/theme.h"

namespace zl {
namespace {

void draw(QWidget& pane, QPaintDevice& device) {
  QPainter painter(&device);
  painter.fillRect(pane.rect(), theme().surface);
  pane.render(&painter, {}, {}, QWidget::DrawChildren);
}

QImage imageOf(QWidget& pane) {
  const double scale = std::max(2.0, pane.devicePixelRatioF());
  QImage image(pane.size() * scale, QImage::Format_RGB32);
  image.setDevicePixelRatio(scale);
  draw(pane, image);
  return image;
}

}  // namespace

void copyPicture(QWidget& pane) { QGuiApplication::clipboard()->setImage(imageOf(pane)); }

QByteArray pngOf(QWidget& pane) {
  QBuffer png;
  imageOf(pane).save(&png, "PNG");
  return png.data();
}

QByteArray svgOf(QWidget& pane) {
  QBuffer svg;
  QSvgGenerator generator;
  generator.setOutputDevice(&svg);
  generator.setTitle(QStringLiteral("ZipperLab"));
  generator.setDescription({});
  generator.setSize(pane.size());
  generator.setViewBox(pane.rect());
  generator.setResolution(pane.logicalDpiY());
  draw(pane, generator);
  return svg.data();
}

}  // namespace zl
