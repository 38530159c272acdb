#pragma once

#include "core/model/dataset.h"
#include "core/project/input_opener.h"

namespace zl {

/// How much of a table is needed.
struct TablePart {
  /// Little more than the rows valid on this day, or the open rows for Day::open().
  std::optional<Day> around;
  /// No data, if the table can be audited without. The schema is then empty, and keys are in no order.
  bool shapeOnly = false;
  /// The columns of these inputs, in their order, in place of the table's own.
  const Inputs* like = nullptr;
};

/// Reads a zipper table and infers whichever conventions were not given.
Inputs loadTable(InputOpener& opener, const QString& path, const TablePart& part, Progress& progress);
/// Opens it. Of a folder that keeps a whole copy for each day, that is one copy, which `copy` then names.
std::unique_ptr<TableReader> openZipperTable(InputOpener& opener, const QString& path,
                                             std::optional<FolderValue>& copy);

/// Adds `path` as the table to compare with. It has conventions of its own, but must have the inputs' columns.
void addOtherTable(Inputs& inputs, InputOpener& opener, const QString& path, Progress& progress);

}  // namespace zl
