#include "ui/widgets/row_model.h"

#include "core/base/words.h"
#include "ui/state/task_runner.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

void RowModel::setList(std::shared_ptr<const RowList> list) {
  beginResetModel();
  releaseInBackground(std::exchange(list_, std::move(list)));
  endResetModel();
}

int RowModel::rowCount(const QModelIndex& parent) const {
  // A view's height in pixels must fit an int.
  constexpr std::size_t mostRows = 50'000'000;
  return list_ && !parent.isValid() ? static_cast<int>(std::min(list_->size(), mostRows)) : 0;
}

int RowModel::columnCount(const QModelIndex& parent) const {
  return list_ && !parent.isValid() ? static_cast<int>(list_->columns().size()) : 0;
}

Value RowModel::valueAt(int row, int column) const {
  line_.clear();
  list_->appendRow(row, line_);
  return decode(fieldAt(line_.view(), column));
}

bool RowModel::isChangedCell(int row, int column) const {
  if (list_->firstDataColumn() == 0 || column == 0) return false;
  const ListedRow listed = list_->at(row);
  return std::ranges::any_of(std::array{row - 1, row + 1}, [&](int beside) {
    if (beside < 0 || beside >= rowCount({})) return false;
    const ListedRow other = list_->at(beside);
    return other.key == listed.key && other.side != listed.side &&
           other.row.interval.start == listed.row.interval.start && valueAt(beside, column) != valueAt(row, column);
  });
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Side side = list_->at(index.row()).side;
  const auto value = [&] { return valueAt(index.row(), index.column()); };
  switch (role) {
    case Qt::DisplayRole: return toText(value().value_or("NULL"));
    case Qt::ToolTipRole: return plainTooltip(toText(value().value_or("")));
    case Qt::ForegroundRole: return value() ? theme().text : theme().muted;
    case Qt::BackgroundRole:
      if (side == Side::Both) return {};
      return side == Side::Before ? theme().removedSoft : theme().addedSoft;
    case Qt::FontRole: {
      QFont font = isChangedCell(index.row(), index.column()) ? boldFont() : QFont();
      font.setItalic(!value());
      return font;
    }
    default: return {};
  }
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section >= columnCount({})) return {};
  return toText(list_->columns()[section]);
}

}  // namespace zl
