#pragma once

#include "core/base/progress.h"
#include "core/model/dataset.h"

namespace zl {

/// Groups the inputs by key and puts each key's changes in order, once for every edition of the log.
/// Throws UserError if the dimension contradicts itself or the day assumed for it.
Dataset assemble(Inputs inputs, Progress& progress);

}  // namespace zl
