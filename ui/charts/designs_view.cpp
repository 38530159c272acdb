#include "ui/charts/designs_view.h"

#include <QHeaderView>
#include <QStyle>
#include <QTableWidget>

#include "core/base/words.h"
#include "core/engine/designs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

void fill(QTableWidget& table, const DesignedRows& kept) {
  constexpr std::size_t mostRows = 400;
  const std::size_t first = kept.read.value_or(0) - std::min(kept.read.value_or(0), mostRows / 2);
  table.setRowCount(0);
  table.setRowCount(static_cast<int>(std::min(mostRows, kept.rows.size() - first)));
  table.setColumnCount(static_cast<int>(kept.columns.size()));
  table.setHorizontalHeaderLabels(kept.columns);
  for (int row = 0; row < table.rowCount(); ++row) {
    for (int column = 0; const QString& text : kept.rows[first + row]) {
      auto* item = new QTableWidgetItem(text);
      if (kept.read == first + row) item->setBackground(theme().asOfSoft);
      table.setItem(row, column++, item);
    }
  }
  if (kept.read)
    table.scrollToItem(table.item(static_cast<int>(*kept.read - first), 0), QTableWidget::PositionAtCenter);
}

}  // namespace

DesignsView::DesignsView(AppState& state, std::function<std::size_t()> column)
    : state_(&state),
      column_(std::move(column)),
      question_(named(new ElidedLabel("asOf"), say("The question asked of each"))) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(px(10), px(4), px(8), px(4));
  grid->setHorizontalSpacing(px(10));
  grid->setVerticalSpacing(px(2));
  grid->addWidget(question_, 0, 0, 1, allDesigns.size());
  for (int place = 0; const Design design : allDesigns) {
    auto* title = new ElidedLabel;
    title->setText(toText(design));
    title->setFont(boldFont(smallFont()));
    const Column& parts = designs_.emplace_back(named(new QTableWidget, toText(design)),
                                                named(new ElidedLabel, say("%1 answers", design)));
    makeCompact(*parts.rows);
    parts.rows->setFont(smallFont());
    parts.rows->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    parts.rows->verticalHeader()->setDefaultSectionSize(px(18));
    parts.rows->setSelectionMode(QTableWidget::NoSelection);
    parts.rows->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    parts.rows->horizontalHeader()->setFont(smallFont());
    parts.rows->horizontalHeader()->setMinimumSectionSize(px(20));
    parts.rows->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid->addWidget(title, 1, place);
    grid->addWidget(parts.answer, 2, place);
    grid->addWidget(parts.rows, 3, place);
    grid->setColumnStretch(place, place % 2 == 0 ? 3 : 4);
    ++place;
  }
  grid->setRowStretch(3, 1);
  for (const auto changed : {&AppState::asOfChanged, &AppState::selectionChanged})
    connect(&state, changed, this, &DesignsView::refresh);
  connect(&state, &AppState::cursorChanged, this, &DesignsView::refresh);
}

// Only now are the tables tall enough to scroll to their answers.
void DesignsView::resizeEvent(QResizeEvent* /*event*/) {
  QMetaObject::invokeMethod(this, &DesignsView::refresh, Qt::QueuedConnection);
}

void DesignsView::refresh() {
  const Dataset& dataset = state_->dataset();
  if (dataset.keyCount() == 0) return question_->setText(say("There are no ids."));
  const DesignQuery query{state_->cursor(), state_->selection().value_or(Selection()).key, column_(), state_->asOf()};
  question_->setText(
      say("What was the %1 of %2 on %3?", dataset.schema.names[query.column], dataset.keyText(query.key), query.asOf));
  const QString truth = keepAs(Design::Zipper, dataset, state_->history(), query).answer;
  for (std::size_t place = 0; place < designs_.size(); ++place) {
    const DesignedRows kept = keepAs(allDesigns.at(place), dataset, state_->history(), query);
    fill(*designs_[place].rows, kept);
    QLabel& answer = *designs_[place].answer;
    answer.setText((kept.answer == truth ? "✓ " : "✗ ") + kept.answer);
    answer.setProperty("role", kept.answer == truth ? "good" : "problem");
    answer.style()->polish(&answer);
  }
}

}  // namespace zl
