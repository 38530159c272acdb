#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "ui/partitions/matrix_grid.h"
#include "ui/state/app_state.h"

namespace zl {

/// The start × end matrix: row counts, what this step wrote and dropped, and what the as-of query reads.
class MatrixView : public QWidget {
 public:
  explicit MatrixView(AppState& state);

  const MatrixGrid& grid() const { return grid_; }
  QRectF cellRect(std::size_t row, std::size_t column) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool event(QEvent* event) override;

 private:
  /// A row and a column; -1 for the labels.
  using Place = std::pair<int, int>;

  void rebuild();
  void followSelection();
  std::optional<Place> placeAt(QPointF point) const;
  void activate(Place place);
  QString describe(Place place) const;

  void paintLabels(QPainter& painter) const;
  void paintAsOfBlock(QPainter& painter) const;
  void paintCell(QPainter& painter, std::size_t row, std::size_t column) const;
  void paintFaults(QPainter& painter) const;
  void paintOutlines(QPainter& painter) const;
  void paintMovingRows(QPainter& painter) const;

  AppState* state_;
  MatrixGrid grid_;
  /// A month that the user unfolded, until the cursor or the as-of line moves.
  std::optional<Day> chosenMonth_;
  Place focus_{0, 0};
  QVariantAnimation movement_;
};

}  // namespace zl
