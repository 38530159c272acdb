#pragma once

#include "core/model/dataset.h"
#include "core/project/input_opener.h"

// These throw UserError and Cancelled.
namespace zl {

/// Adds the dimension, the logs or snapshots and the later dump that the opener's options name.
void addSource(Inputs& inputs, InputOpener& opener, Progress& progress);

/// Adds logs that replace the days that they contain.
void addCorrection(Inputs& inputs, InputOpener& opener, const QStringList& paths, std::size_t edition,
                   Progress& progress);

}  // namespace zl
