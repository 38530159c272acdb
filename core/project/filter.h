#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/audit/audit.h"
#include "core/project/workspace.h"

namespace zl {

/// A rectangle of the partition matrix.
struct PartitionBlock {
  DayRange starts;
  DayRange ends;

  static PartitionBlock of(Partition one) { return {{one.start, one.start}, {one.end, one.end}}; }
  bool contains(Partition partition) const { return starts.contains(partition.start) && ends.contains(partition.end); }
  bool operator==(const PartitionBlock&) const = default;
  QString describe(const Conventions& conventions) const;
};

/// Narrows lanes and rows alike.
struct Filter {
  std::optional<PartitionBlock> partitions;
  /// Keeps the keys that ever had a value containing this, in any case of its ASCII letters.
  std::string text;

  bool isEmpty() const { return !partitions && text.empty(); }
  bool admits(const Version& row, const Conventions& conventions) const {
    return !partitions || partitions->contains(conventions.partitionOf(row));
  }
  bool operator==(const Filter&) const = default;
};

/// Tests keys against a filter's text.
class TextSearch {
 public:
  TextSearch(const Dataset& dataset, const std::string& text);

  TextSearch(const TextSearch&) = delete;
  TextSearch& operator=(const TextSearch&) = delete;

  bool matches(KeyIndex key) const;
  /// Whether the text is the key itself.
  bool names(KeyIndex key) const;

 private:
  bool occursIn(const Record* record) const;

  const Dataset* dataset_;

  std::string lowered_;
  /// If the text is a composite key as the window shows one.
  std::vector<std::string> keyParts_;
  /// For text without letters, such as most ids, which needs no folding of case.
  std::optional<std::boyer_moore_horspool_searcher<const char*>> searcher_;
};

/// The key that is exactly this text, found at once since keys are sorted.
std::optional<KeyIndex> findKey(const Dataset& dataset, const std::string& text);

enum class KeySort : std::uint8_t { ByKey, ChangedByJob, MostChanges, Faulty };

struct KeyQuery {
  Filter filter;
  KeySort sort = KeySort::ByKey;
  /// These come first, after a key that the filter's text names.
  std::vector<KeyIndex> pinned;
  /// For KeySort::Faulty; null while it is not known.
  std::shared_ptr<const Audit> audit;

  bool listsAllInOrder() const { return filter.isEmpty() && sort == KeySort::ByKey && pinned.empty(); }
  bool dependsOnCursor() const { return filter.partitions || sort == KeySort::ChangedByJob; }
};

std::vector<KeyIndex> selectKeys(const Workspace& workspace, StepIndex cursor, const KeyQuery& query,
                                 Progress& progress);

/// The changes of one key on one day, out of all of its changes.
Records changesOn(Records changes, Day day);

}  // namespace zl
