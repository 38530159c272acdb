#include "ui/rows/rows_page.h"

#include <QHeaderView>
#include <QMenu>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/edit_requests.h"

namespace zl {

RowsPage::RowsPage(AppState& state)
    : state_(&state),
      runner_(new TaskRunner(this)),
      view_(new RowView(state, say("Rows"))),
      count_(named(new ElidedLabel("muted"), say("Row count"))),
      kinds_(new ViewSwitch(say("Which rows"),
                            {say("Table"), say("Staging"), say("Snapshot"), say("Day's changes"), say("Log")})) {
  setLayout(row({view_}, {8, 0, 0, 0}));
  QHBoxLayout* bar = row({kinds_}, {}, 0);
  count_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  count_->setMinimumWidth(px(120));
  bar->addWidget(count_, 1);
  bar->addWidget(iconButton("plus", say("Add a change"), [&state] {
    requestNewChange(state, state.selection() ? std::optional(state.selection()->key) : std::nullopt, state.asOf());
  }));
  bar->addWidget(iconButton("copy", say("Copy"), [this] { view_->copy(); }));
  bar->addWidget(iconButton("export", say("Export these rows"), [this] { Q_EMIT exportRequested(view_->list()); }));
  controls()->setLayout(bar);

  QHeaderView* header = view_->horizontalHeader();
  header->setSortIndicator(-1, Qt::AscendingOrder);
  header->setSortIndicatorShown(true);
  header->setSortIndicatorClearable(true);
  connect(header, &QHeaderView::sortIndicatorChanged, this, &RowsPage::invalidate);
  view_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(view_, &QWidget::customContextMenuRequested, this, [this, &state](QPoint where) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addEditActions(*menu, state, view_->indexAt(where).isValid() ? state.selection() : std::nullopt, state.asOf());
    menu->popup(view_->viewport()->mapToGlobal(where));
  });
  connect(view_, &QTableView::activated, this, [&state] {
    if (const Record* change = state.selection().value_or(Selection()).change) requestRewrite(state, *change);
  });
  connect(kinds_, &ViewSwitch::chosen, this, [this](int kind) { setKind(static_cast<RowKind>(kind)); });
  connect(&state, &AppState::workspaceChanged, this, [this] {
    runner_->cancel();
    setKind(kind());
  });
  connect(&state, &AppState::cursorChanged, this, &RowsPage::invalidate);
  connect(&state, &AppState::filterChanged, this, &RowsPage::invalidate);
  connect(&state, &AppState::asOfChanged, this, [this] {
    if (kind() == RowKind::Snapshot) invalidate();
  });
}

void RowsPage::setKind(RowKind kind) {
  kinds_->setCurrent(static_cast<int>(kind));
  view_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  invalidate();
}

void RowsPage::refresh() {
  const QHeaderView* header = view_->horizontalHeader();
  const RowQuery query{kind(), state_->cursor(), state_->asOf(), state_->filter()};
  count_->setText(say("working…"));
  runner_->run(
      [workspace = state_->workspace(), query, column = header->sortIndicatorSection(),
       descending = header->sortIndicatorOrder() == Qt::DescendingOrder](Progress& progress) {
        auto list = std::make_shared<RowList>(listRows(workspace, query, progress));
        if (column >= 0 && std::cmp_less(column, list->columns().size())) list->sortBy(column, descending, progress);
        return list;
      },
      [this, query](std::shared_ptr<RowList> list) {
        QString text = list->listsChanges() ? changesText(list->size()) : rowsText(list->size());
        if (query.kind == RowKind::Snapshot) text = say("%1 as of %2", text, shortText(query.asOf));
        count_->setText(query.filter.isEmpty() ? text : say("%1, filtered", text));
        view_->setList(std::move(list), whyEmpty());
      });
}

QString RowsPage::whyEmpty() const {
  if (!state_->filter().isEmpty()) return say("No row matches the filter.");
  if (kind() == RowKind::Staging) return say("The staging table is empty. It fills during a job: press Step.");
  return kind() == RowKind::DayChanges ? say("The log has no change for this job's day.") : say("There are no rows.");
}

}  // namespace zl
