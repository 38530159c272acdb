#pragma once

#include <QAbstractTableModel>
#include <QTableView>
#include <memory>

#include "core/audit/audit.h"

namespace zl {

/// Some findings of an audit, which this keeps alive with their dataset. They are in key order.
struct FindingList {
  std::shared_ptr<const Dataset> dataset;
  std::shared_ptr<const Audit> audit;
  std::vector<const Finding*> findings;
};

/// Findings, a sentence each. Only the visible ones are put into words.
class FindingView : public QTableView {
 public:
  explicit FindingView(const QString& name);

  const FindingList& list() const { return model_->list; }
  void setList(FindingList list);
  const Finding* current() const;
  void reveal(const Finding& finding);

 private:
  struct Model : QAbstractTableModel {
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent) const override {
      return parent.isValid() ? 0 : static_cast<int>(list.findings.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 4; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void reset(FindingList next);

    FindingList list;
  };

  Model* model_;
};

}  // namespace zl
