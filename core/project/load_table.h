#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"
#include "core/project/input_options.h"

namespace zl {

/// How much of a table is needed.
struct TablePart {
  /// Little more than the rows valid on this day, or the open rows for Day::open().
  std::optional<Day> around;
  /// Of each row's values, only its key and any column that may name its partition.
  bool shapeOnly = false;
  /// These columns, in this order, in place of the table's own.
  const Schema* schema = nullptr;
};

/// Reads `options.table` and infers whichever conventions were not given.
Inputs loadTable(const InputOptions& options, const TablePart& part, Progress& progress);

/// Adds `path` as the table to compare with. It has conventions of its own, but must have the inputs' columns.
void addOtherTable(Inputs& inputs, InputOptions options, const QString& path, Progress& progress);

}  // namespace zl
