#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <array>

namespace zl {

/// Colours by role. Nothing else in the window names a colour.
struct Theme {
  bool dark;
  QColor window, surface, sunken, border, grid;
  QColor text, muted;
  QColor accent, onAccent, accentSoft, selection;
  QColor asOf, asOfText, asOfSoft;
  QColor added, addedSoft, removed, removedSoft, changedSoft;
  QColor rerun, rerunSoft;
  QColor heatLow, heatHigh;
  std::array<QColor, 10> series;
};

const Theme& theme();
/// Restyles the whole application.
void applyTheme(bool dark);

/// A length designed for a 13-pixel font, scaled to the user's.
int px(int designed);
/// Enlarges the font and `px` for widgets that are made from now on.
void setTextScale(double scale);
QFont smallFont();
QFont headingFont(int designedPixels);
QFont boldFont(QFont font = {});
QFont codeFont();

/// One of resources/icons, drawn in the theme's colour at the time it is painted.
QIcon icon(const QString& name, QColor Theme::* role = &Theme::text);
/// The mark of a fault, wherever one is drawn: a red top left corner.
void paintFaultCorner(QPainter& painter, const QRectF& rect);
QColor mixed(const QColor& from, const QColor& to, double share);

}  // namespace zl
