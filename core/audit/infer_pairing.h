#pragma once

#include "core/model/dataset.h"

namespace zl {

/// Fills in `dataset.pairing` from the rows, with a notice for each thing that it concludes.
/// `tableIsSample` overrides that guess.
void inferPairing(Dataset& dataset, std::optional<bool> tableIsSample);

}  // namespace zl
