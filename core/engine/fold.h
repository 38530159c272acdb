#pragma once

#include "core/model/cuts.h"
#include "core/model/dataset.h"

namespace zl {

/// Works out correct versions key by key, with no jobs and no history. It borrows the dataset.
class Fold {
 public:
  explicit Fold(const Dataset& dataset)
      : dataset_(&dataset), cuts_(dataset.conventions, {dataset.loadedOn, dataset.latest().until}) {}

  /// Adds what the key's changes through `last` make of `rows`, which is empty or ends with an open row.
  void extend(KeyIndex key, Day last, Versions& rows) const;

 private:
  void carryThrough(Day day, Versions& rows) const;
  void apply(const Record& change, Versions& rows) const;

  const Dataset* dataset_;
  Cuts cuts_;
};

/// The correct table.
TableView builtTable(const Dataset& dataset);

}  // namespace zl
