#include "ui/model/comparison_view.h"

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

QWidget* comparisonView(const Comparison& comparison) {
  auto* view = named(new QWidget, say("Comparison"));
  auto* grid = new QGridLayout(view);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(px(3));
  grid->setHorizontalSpacing(px(10));
  const auto put = [&](const QString& text, int line, int place) {
    QLabel* label = paragraph(text, place == 0 ? "muted" : "");
    label->setFont(line == 0 ? boldFont(smallFont()) : smallFont());
    label->setAlignment(Qt::AlignTop);
    grid->addWidget(label, line, place);
    grid->setColumnStretch(place, place == 0 ? 4 : 3);
  };
  QStringList sentences;
  put(comparison.ways[0], 0, 1);
  put(comparison.ways[1], 0, 2);
  for (const Comparison::Figure& figure : comparison.figures) {
    const int line = grid->rowCount();
    for (int place = 0; const QString& text : {figure.label, figure.texts[0], figure.texts[1]})
      put(text, line, place++);
    sentences << comparison.describe(figure);
  }
  QLabel* remarks = paragraph(comparison.remarks.join(u' '), "muted");
  remarks->setFont(smallFont());
  grid->addWidget(remarks, grid->rowCount(), 0, 1, 3);
  view->setAccessibleDescription(sentences.join(u' '));
  return view;
}

}  // namespace zl
