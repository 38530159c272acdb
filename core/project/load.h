#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"
#include "core/project/input_options.h"

// Everything here throws UserError on bad input, and Cancelled.
namespace zl {

/// Reads every file that the options name.
Dataset loadDataset(const InputOptions& options, Progress& progress);

/// The same data with one more edition of the log, in which `paths` replace the days that they contain.
/// Nothing is read again.
Dataset withCorrection(const Dataset& dataset, const InputOptions& options, const QStringList& paths,
                       Progress& progress);

Dataset withOtherTable(const Dataset& dataset, const InputOptions& options, const QString& path, Progress& progress);

/// Reads only the keys and dates of `options.table`, which is enough to tell that its shape is sound.
Dataset loadShape(const InputOptions& options, Progress& progress);

/// Gives each file the role that its header suggests.
InputOptions recogniseFiles(const QStringList& paths, InputOptions options = {});

}  // namespace zl
