#pragma once

#include "core/project/load_table.h"

// Everything here throws UserError on bad input, and Cancelled.
namespace zl {

/// Reads every file that the options name.
Dataset loadDataset(const InputOptions& options, Progress& progress);
/// Reads no more of `options.table` than a snapshot, or a check of its shape, needs.
Dataset loadTablePart(const InputOptions& options, const TablePart& part, Progress& progress);

/// The inputs as they were read, without what was concluded from them; and the way back.
Inputs inputsOf(const Dataset& dataset);
Dataset datasetOf(Inputs inputs, const InputOptions& options, Progress& progress);

/// The same data with one more edition of the log, in which `paths` replace the days that they contain.
/// Nothing is read again.
Dataset withCorrection(const Dataset& dataset, const InputOptions& options, const QStringList& paths,
                       Progress& progress);
Dataset withOtherTable(const Dataset& dataset, const InputOptions& options, const QString& path, Progress& progress);

}  // namespace zl
