#include "ui/partitions/folder_tree.h"

#include <QHeaderView>
#include <QScrollBar>

#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

Day dayOf(const QTreeWidgetItem* folder) { return Day(folder->data(0, Qt::UserRole).toInt()); }

bool isBad(const AppState& state, Partition partition) {
  return state.findings() &&
         std::ranges::binary_search(state.findings()->byPartition, partition, {}, &FindingGroup::partition);
}

QTreeWidgetItem* makeFolder(const QString& name, Day day, std::size_t rows) {
  static const QIcon picture = icon(QStringLiteral("folder"), &Theme::muted);
  auto* folder = new QTreeWidgetItem({name, toText(rows)});
  folder->setIcon(0, picture);
  folder->setData(0, Qt::UserRole, day.number());
  folder->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  return folder;
}

}  // namespace

FolderTree::FolderTree(AppState& state) : state_(&state) {
  setAccessibleName(say("Partition folders"));
  setHeaderLabels({QStringLiteral("user_link/"), say("rows"), QString()});
  headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  setUniformRowHeights(true);
  setIndentation(px(14));
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(2, QHeaderView::ResizeToContents);
  header()->setMinimumSectionSize(px(8));
  connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* folder) {
    expanded_[dayOf(folder)] = true;
    fill(folder);
  });
  connect(this, &QTreeWidget::itemCollapsed, this,
          [this](const QTreeWidgetItem* folder) { expanded_[dayOf(folder)] = false; });
  connect(this, &QTreeWidget::itemClicked, this, &FolderTree::filterBy);
  connect(this, &QTreeWidget::itemActivated, this, &FolderTree::filterBy);
  connect(&state, &AppState::workspaceChanged, this, [this] {
    expanded_.clear();
    rebuild();
  });
  connect(&state, &AppState::cursorChanged, this, &FolderTree::rebuild);
  connect(&state, &AppState::findingsChanged, this, &FolderTree::rebuild);
  connect(&state, &AppState::filterChanged, this, &FolderTree::revealFilter);
  connect(&state, &AppState::asOfChanged, this, &FolderTree::rebuild);
}

void FolderTree::showEvent(QShowEvent* /*event*/) { rebuild(); }

void FolderTree::rebuild() {
  if (!isVisible() || !state_->isOpen()) return;
  const History& history = state_->history();
  const std::vector<std::uint32_t>& sizes = state_->partitionSizes();
  changed_.clear();
  byStart_.clear();
  if (state_->job().kind != JobKind::Open) {
    for (const PartitionChange& change : history.steps[state_->cursor()].partitions)
      changed_.emplace(change.partition, change);
  }
  for (PartitionId partition = 0; partition < sizes.size(); ++partition) {
    if (sizes[partition] > 0 || changed_.contains(partition))
      byStart_[history.partitions[partition].start].push_back(partition);
  }

  const int scrolled = verticalScrollBar()->value();
  const QSignalBlocker quiet(this);
  clear();
  constexpr std::size_t foldersOpenAtFirst = 40;
  for (const auto& [start, partitions] : byStart_) {
    if (start == Partition::anyStart) {
      invisibleRootItem()->setData(0, Qt::UserRole, start.number());
      fill(invisibleRootItem());
      continue;
    }
    std::size_t rows = 0;
    for (const PartitionId partition : partitions) rows += sizes[partition];
    const QString path = state_->dataset().conventions.folder(history.partitions[partitions.front()]);
    QTreeWidgetItem* folder = makeFolder(path.section(u'/', 0, 0), start, rows);
    folder->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    if (std::ranges::any_of(partitions, [&](PartitionId id) { return isBad(*state_, history.partitions[id]); })) {
      folder->setText(2, say("⚠ %1", say("bad")));
      folder->setForeground(2, theme().removed);
    }
    addTopLevelItem(folder);
    if (expanded_.contains(start) ? expanded_[start] : byStart_.size() <= foldersOpenAtFirst) {
      fill(folder);
      folder->setExpanded(true);
    }
  }
  doItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

void FolderTree::fill(QTreeWidgetItem* folder) {
  if (folder->childCount() > 0) return;
  const History& history = state_->history();
  std::vector<PartitionId> partitions = byStart_[dayOf(folder)];
  std::ranges::sort(partitions, {}, [&](PartitionId id) { return history.partitions[id]; });
  for (const PartitionId id : partitions) {
    const Partition partition = history.partitions[id];
    const std::uint32_t rows = state_->partitionSizes()[id];
    const QString path = state_->dataset().conventions.folder(partition);
    QTreeWidgetItem* child =
        makeFolder(path.section(u'/', partition.start == Partition::anyStart ? 0 : 1), partition.end, rows);
    const auto note = [&](const QString& text, const QColor& colour) {
      child->setText(2, text);
      child->setForeground(2, colour);
    };
    if (rows > 0 && partition.serves(state_->asOf())) {
      note(say("read"), theme().asOfText);
      for (int column = 0; column < columnCount(); ++column) child->setBackground(column, theme().asOfSoft);
    }

    if (isBad(*state_, partition)) note(say("⚠ %1", say("bad")), theme().removed);
    if (changed_.contains(id))
      note(rows > 0 ? say("written") : say("dropped"), rows > 0 ? theme().added : theme().removed);
    folder->addChild(child);
  }
}

void FolderTree::revealFilter() {
  const std::optional<PartitionBlock>& block = state_->filter().partitions;
  clearSelection();
  for (int start = 0; block && start < topLevelItemCount(); ++start) {
    QTreeWidgetItem* folder = topLevelItem(start);
    if (block->starts.first == Partition::anyStart && dayOf(folder) == block->ends.first) setCurrentItem(folder);
    if (dayOf(folder) != block->starts.first) continue;
    folder->setExpanded(true);
    for (int end = 0; end < folder->childCount(); ++end) {
      if (dayOf(folder->child(end)) == block->ends.first) setCurrentItem(folder->child(end));
    }
  }
}

void FolderTree::filterBy(const QTreeWidgetItem* folder) {
  if (folder->childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator) return;
  state_->filterPartitions(
      PartitionBlock::of({folder->parent() ? dayOf(folder->parent()) : Partition::anyStart, dayOf(folder)}));
}

}  // namespace zl
