#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"

namespace zl {

/// Turns full copies of the source, read as upserts at their own times, into the changes between them. They change in
/// place. If `dimension` has no path, it takes the rows of the last copy up to the load day.
/// Throws UserError if a copy has two different rows of one key.
void reduceSnapshots(const std::vector<InputFile*>& snapshots, InputFile& dimension, const Inputs& inputs,
                     Progress& progress);

}  // namespace zl
