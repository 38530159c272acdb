#include "ui/widgets/finding_view.h"

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/describe.h"
#include "ui/widgets/parts.h"

namespace zl {

QVariant FindingView::Model::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
  const Finding& finding = *list.findings[index.row()];
  const Dataset& dataset = *list.dataset;
  if (role == Qt::ToolTipRole)
    return plainTooltip(describe(finding, dataset) + u'\n' + valuesText(dataset, finding.row.image()));
  switch (index.column()) {
    case 0: return dataset.keyText(finding.key);
    case 1: return nameOf(finding.kind);
    case 2: return datesText(dataset, finding.row.interval);
    default: return describe(finding, dataset);
  }
}

QVariant FindingView::Model::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
  return QStringList{list.dataset ? list.dataset->schema.keyName() : QString(), say("kind"), say("row"),
                     say("what is wrong")}
      .value(section);
}

void FindingView::Model::reset(FindingList next) {
  beginResetModel();
  list = std::move(next);
  endResetModel();
}

FindingView::FindingView(const QString& name) : model_(new Model(this)) {
  setAccessibleName(name);
  QTableView::setModel(model_);
  makeCompact(*this);
  setSelectionMode(SingleSelection);
}

void FindingView::setList(FindingList list) {
  model_->reset(std::move(list));
  fitColumns(*this);
  setColumnWidth(3, px(80));
}

const Finding* FindingView::current() const {
  const QModelIndexList chosen = selectionModel()->selectedIndexes();
  return chosen.isEmpty() ? nullptr : list().findings[chosen.front().row()];
}

void FindingView::reveal(const Finding& finding) {
  for (const Finding* const& listed : std::ranges::equal_range(list().findings, finding.key, {}, &Finding::key)) {
    if (listed->isSameAs(finding)) {
      return selectRow(static_cast<int>(&listed - list().findings.data()));
    }
  }
  clearSelection();
}

}  // namespace zl
