#include "ui/widgets/row_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolTip>

#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {

RowView::RowView(AppState& state, const QString& name) : state_(&state), model_(new RowModel(this)) {
  setAccessibleName(name);
  QTableView::setModel(model_);
  setSelectionBehavior(SelectRows);
  setSelectionMode(ContiguousSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  verticalHeader()->hide();
  verticalHeader()->setMinimumSectionSize(px(16));
  verticalHeader()->setDefaultSectionSize(px(22));
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setStretchLastSection(true);
  connect(&state, &AppState::selectionChanged, this, [this] {
    if (!syncing_ && isVisible()) revealSelection();
  });
  connect(&state, &AppState::workspaceChanged, this, [this] { setList(nullptr); });
}

void RowView::setList(std::shared_ptr<const RowList> list, const QString& whenEmpty) {
  const QScopedValueRollback syncing(syncing_, true);
  whenEmpty_ = whenEmpty;
  model_->setList(std::move(list));
  fitColumns();
  revealSelection();
}

void RowView::fitColumns() {
  constexpr int rowsMeasured = 30;
  for (int column = 0; column < model_->columnCount({}); ++column) {
    int widest =
        fontMetrics().horizontalAdvance(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
    for (int row = 0; row < std::min(rowsMeasured, model_->rowCount({})); ++row) {
      widest = std::max(widest, fontMetrics().horizontalAdvance(model_->index(row, column).data().toString().left(60)));
    }
    setColumnWidth(column, std::min(widest * 21 / 20 + px(18), px(260)));
  }
}

void RowView::revealSelection() {
  const QScopedValueRollback syncing(syncing_, true);
  const std::optional<Selection>& selection = state_->selection();
  clearSelection();
  if (!selection || !showsCurrentWorkspace()) return;
  const ListedRows& rows = list()->rows();
  auto first = std::ranges::lower_bound(rows, selection->key, {}, &ListedRow::key);
  if (first == rows.end() || first->key != selection->key)
    first = std::ranges::find(rows, selection->key, &ListedRow::key);
  auto found = first;
  for (auto row = first; row != rows.end() && row->key == selection->key; ++row) {
    if (row->row.record == selection->change || row->row == selection->row) found = row;
  }
  if (found != rows.end()) selectRow(static_cast<int>(found - rows.begin()));
}

void RowView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (syncing_ || !current.isValid() || !showsCurrentWorkspace()) return;
  const QScopedValueRollback syncing(syncing_, true);
  const ListedRow& listed = list()->rows()[current.row()];
  state_->select(list()->listsChanges() ? Selection{listed.key, {}, listed.row.record}
                                        : Selection{listed.key, listed.row});
}

void RowView::copy() const {
  if (!list()) return;
  constexpr std::size_t mostRows = 1'000'000;
  const QItemSelection chosen = selectionModel()->selection();
  Piece rows{0, 0, list()->rows().size()};
  if (!chosen.isEmpty())
    rows = {0, static_cast<std::size_t>(chosen.first().top()), static_cast<std::size_t>(chosen.first().bottom()) + 1};
  if (rows.end - rows.begin > mostRows) {
    QToolTip::showText(QCursor::pos(), say("Over %1 rows are too many to copy. Export them instead.", mostRows));
    return;
  }
  ByteSink text;
  appendHeader(list()->columns(), ',', text);
  list()->stream().render(rows, text);
  QGuiApplication::clipboard()->setText(toText(text.view()));
}

void RowView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) {
    copy();
  } else {
    QTableView::keyPressEvent(event);
  }
}

void RowView::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (model_->rowCount({}) > 0) return;
  QPainter painter(viewport());
  painter.setPen(theme().muted);
  painter.drawText(viewport()->rect().adjusted(px(20), 0, -px(20), 0), Qt::AlignCenter | Qt::TextWordWrap, whenEmpty_);
}

}  // namespace zl
