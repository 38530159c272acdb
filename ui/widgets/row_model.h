#pragma once

#include <QAbstractTableModel>
#include <memory>

#include "core/project/row_list.h"

namespace zl {

/// Shows a RowList. Only the cells that a view asks for become strings.
class RowModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  const std::shared_ptr<const RowList>& list() const { return list_; }
  void setList(std::shared_ptr<const RowList> list);

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Value valueAt(int row, int column) const;
  /// Whether the cell differs from the row that this one replaces.
  bool isChangedCell(int row, int column) const;

  std::shared_ptr<const RowList> list_;
  mutable ByteSink line_;
};

}  // namespace zl
