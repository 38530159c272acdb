#pragma once

#include <QButtonGroup>
#include <QWidget>

#include "core/project/model_sketch.h"

namespace zl {

/// A box for each table and a line for each join: the inputs on the left, and the results on the right.
class ModelDiagram : public QWidget {
  Q_OBJECT

 public:
  ModelDiagram();

  void setBoxes(const std::vector<ModelBox>& boxes, std::size_t chosen);

 Q_SIGNALS:
  void boxChosen(int number);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void layOut();

  QButtonGroup boxes_;
};

}  // namespace zl
