#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QStyleFactory>
#include <QSvgRenderer>

namespace zl {
namespace {

// clang-format off
const Theme light{
    .dark = false,
    .window = 0xF5F7FA, .surface = 0xFFFFFF, .sunken = 0xEEF1F5, .border = 0xDDE2E9, .grid = 0xF0F2F6,
    .text = 0x1F2937, .muted = 0x626D7E,
    .accent = 0x2563EB, .onAccent = 0xFFFFFF, .accentSoft = 0xDBE7FE, .selection = 0xEDF3FE,
    .asOf = 0xC96A04, .asOfText = 0x9A4E00, .asOfSoft = 0xFFF4E2,
    .added = 0x15803D, .addedSoft = 0xE3F6E9, .removed = 0xC62828, .removedSoft = 0xFDEAEA, .changedSoft = 0xFFF6D6,
    .rerun = 0x7C3AED, .rerunSoft = 0xEBE2FD,
    .heatLow = 0xB9D0FB, .heatHigh = 0x1D4ED8,
    .series = {0xBFDBFE, 0xFBE5AE, 0xC5EFD6, 0xE3D7FB, 0xFBD5DF, 0xCBEDF1, 0xFDD9BC, 0xDFEBB4, 0xD9DEE8, 0xF3D3F3}};

const Theme dark{
    .dark = true,
    .window = 0x14181F, .surface = 0x1B2029, .sunken = 0x252B36, .border = 0x323A48, .grid = 0x222833,
    .text = 0xE4E8EF, .muted = 0x97A2B4,
    .accent = 0x6EA0FF, .onAccent = 0x0E1420, .accentSoft = 0x24385E, .selection = 0x212D44,
    .asOf = 0xF0A23B, .asOfText = 0xF5BC6E, .asOfSoft = 0x33291A,
    .added = 0x5BD68A, .addedSoft = 0x1B3527, .removed = 0xFF8080, .removedSoft = 0x3E2226, .changedSoft = 0x3A3420,
    .rerun = 0xB79BFF, .rerunSoft = 0x382C5C,
    .heatLow = 0x2B4577, .heatHigh = 0x8AB4FF,
    .series = {0x2B4B78, 0x665220, 0x24583E, 0x4B3B7A, 0x6E3347, 0x1F5660, 0x70432A, 0x4A5A25, 0x414A5B, 0x643566}};
// clang-format on

const Theme*& current() {
  static const Theme* chosen = &light;
  return chosen;
}

QByteArray resource(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(QByteArray svg, QColor Theme::* role) : svg_(std::move(svg)), role_(role) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor colour = mode == QIcon::Disabled ? mixed(theme().muted, theme().surface, 0.5) : theme().*role_;
    QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
  }
  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap drawn(size);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    paint(&painter, drawn.rect(), mode, state);
    return drawn;
  }
  QIconEngine* clone() const override { return new TintedIcon(svg_, role_); }

 private:
  QByteArray svg_;
  QColor Theme::* role_;
};

QPalette paletteOf(const Theme& colours) {
  QPalette palette(colours.window, colours.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colours.text);
    palette.setColor(QPalette::Disabled, role, mixed(colours.muted, colours.surface, 0.4));
  }
  for (const auto role : {QPalette::Base, QPalette::Button, QPalette::ToolTipBase})
    palette.setColor(role, colours.surface);
  palette.setColor(QPalette::Highlight, colours.accentSoft);
  palette.setColor(QPalette::HighlightedText, colours.text);
  palette.setColor(QPalette::PlaceholderText, colours.muted);
  palette.setColor(QPalette::Link, colours.accent);
  return palette;
}

QString styleSheetOf(const Theme& colours) {
  QString sheet = QString::fromUtf8(resource(QStringLiteral(":/theme/style.qss")));
  const std::initializer_list<std::pair<const char*, QColor>> roles{
      {"window", colours.window},
      {"surface", colours.surface},
      {"sunken", colours.sunken},
      {"border", colours.border},
      {"text", colours.text},
      {"muted", colours.muted},
      {"accent", colours.accent},
      {"onAccent", colours.onAccent},
      {"accentSoft", colours.accentSoft},
      {"selection", colours.selection},
      {"asOfSoft", colours.asOfSoft},
      {"asOfText", colours.asOfText},
      {"added", colours.added},
      {"addedSoft", colours.addedSoft},
      {"removed", colours.removed},
      {"removedSoft", colours.removedSoft},
      {"faint", mixed(colours.muted, colours.surface, 0.45)}};
  for (const auto& [name, colour] : roles)
    sheet.replace(QStringLiteral("{%1}").arg(QLatin1String(name)), colour.name());
  return sheet;
}

/// With no desktop to name a font, Qt's stand-in is wide and small.
void chooseFont() {
  QFont font = QApplication::font();
  if (font.family() != u"Sans Serif") return;
  font.setFamilies({"Open Sans", "Noto Sans", "WenQuanYi Micro Hei", "Sans Serif"});
  font.setPixelSize(13);
  QApplication::setFont(font);
}

double& textScale() {
  static double scale = 1;
  return scale;
}

const QFont& usersFont() {
  static const QFont font = QApplication::font();
  return font;
}

QFont scaled(QFont font, int designedPixels) {
  font.setPixelSize(px(designedPixels));
  return font;
}

}  // namespace

const Theme& theme() { return *current(); }

void applyTheme(bool isDark) {
  current() = isDark ? &dark : &light;
  if (qApp->styleSheet().isEmpty()) {
    QApplication::setStyle(QStyleFactory::create(QStringLiteral("Fusion")));
    chooseFont();
  }
  QApplication::setPalette(paletteOf(theme()));
  qApp->setStyleSheet(styleSheetOf(theme()));
}

int px(int designed) {
  static const double scale = std::max(1.0, QFontInfo(usersFont()).pixelSize() / 13.0);
  return qRound(designed * scale * textScale());
}

void setTextScale(double scale) {
  textScale() = scale;
  QApplication::setFont(scale == 1 ? usersFont() : scaled(usersFont(), 13));
  applyTheme(theme().dark);
}

QFont headingFont(int designedPixels) { return scaled(boldFont(), designedPixels); }

QFont smallFont() { return scaled(QApplication::font(), 11); }

QFont boldFont(QFont font) {
  font.setWeight(QFont::DemiBold);
  return font;
}

QFont codeFont() { return scaled(QFontDatabase::systemFont(QFontDatabase::FixedFont), 12); }

QIcon icon(const QString& name, QColor Theme::* role) {
  return QIcon(new TintedIcon(resource(QStringLiteral(":/icons/%1.svg").arg(name)), role));
}

void paintFaultCorner(QPainter& painter, const QRectF& rect) {
  const double size = std::clamp<double>(std::min(rect.width(), rect.height()) * 0.7, px(5), px(10));
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().removed);
  painter.drawPolygon(
      QPolygonF{{rect.topLeft(), rect.topLeft() + QPointF(size, 0), rect.topLeft() + QPointF(0, size)}});
}

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto between = [&](int a, int b) { return qRound(a + (b - a) * share); };
  return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

}  // namespace zl
