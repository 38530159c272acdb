#pragma once

#include <QTreeWidget>
#include <map>
#include <set>

#include "ui/state/app_state.h"

namespace zl {

/// The partitions as Hive's folders. A start's end folders are made when it is expanded.
class FolderTree : public QTreeWidget {
 public:
  explicit FolderTree(AppState& state);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void rebuild();
  void fill(QTreeWidgetItem* folder);
  void revealFilter();
  void filterBy(const QTreeWidgetItem* folder);

  AppState* state_;
  std::map<Day, std::vector<PartitionId>> byStart_;
  std::map<PartitionId, PartitionChange> changed_;
  /// The starts that the user opened (true) or shut.
  std::map<Day, bool> expanded_;
};

}  // namespace zl
