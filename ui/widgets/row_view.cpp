#include "ui/widgets/row_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolTip>

#include "core/base/words.h"
#include "core/io/write/writers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

RowView::RowView(AppState& state, const QString& name) : state_(&state), model_(new RowModel(this)) {
  setAccessibleName(name);
  QTableView::setModel(model_);
  makeCompact(*this);
  setSelectionMode(ContiguousSelection);
  connect(&state, &AppState::selectionChanged, this, [this] {
    if (!syncing_ && isVisible()) revealSelection();
  });
  connect(&state, &AppState::workspaceChanged, this, [this] { setList(nullptr); });
}

void RowView::setList(std::shared_ptr<const RowList> list, const QString& whenEmpty) {
  const QScopedValueRollback syncing(syncing_, true);
  whenEmpty_ = whenEmpty;
  model_->setList(std::move(list));
  fitColumns(*this);
  scrollToTop();
  revealSelection();
}

void RowView::revealSelection() {
  const QScopedValueRollback syncing(syncing_, true);
  const std::optional<Selection>& selection = state_->selection();
  clearSelection();
  if (!selection || !showsCurrentWorkspace()) return;
  const RowList& rows = *list();
  const std::size_t first = rows.find(selection->key);
  const auto isSelected = [&](const Version& row) {
    if (selection->change) return row.record == selection->change;
    return selection->row ? row == selection->row : row.interval.contains(state_->asOf());
  };
  for (std::size_t row = first; row < rows.size() && rows.at(row).key == selection->key; ++row) {
    if (isSelected(rows.at(row).row)) return selectRow(static_cast<int>(row));
  }
  if (first < rows.size()) scrollTo(model_->index(static_cast<int>(first), 0));
}

void RowView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (syncing_ || !current.isValid() || !showsCurrentWorkspace()) return;
  const QScopedValueRollback syncing(syncing_, true);
  const ListedRow listed = list()->at(current.row());
  state_->select(list()->listsChanges() ? Selection{listed.key, {}, listed.row.record}
                                        : Selection{listed.key, listed.row});
}

void RowView::copy() const {
  if (!list()) return;
  constexpr std::size_t mostRows = 1'000'000;
  const QItemSelection chosen = selectionModel()->selection();
  Piece rows{0, 0, list()->size()};
  if (!chosen.isEmpty())
    rows = {0, static_cast<std::size_t>(chosen.first().top()), static_cast<std::size_t>(chosen.first().bottom()) + 1};
  if (rows.end - rows.begin > mostRows) {
    QToolTip::showText(QCursor::pos(), say("Over %1 rows are too many to copy. Export them instead.", mostRows));
    return;
  }
  ByteSink text;
  appendHeader(list()->columns(), ',', text);
  list()->stream().render(rows, &text);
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
