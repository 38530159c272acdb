#pragma once

#include "core/io/write/row_stream.h"
#include "core/model/dataset.h"

namespace zl {

/// The latest log as a plain table, in the order it was read. It borrows the dataset.
RowStream changesStream(const Dataset& dataset, Progress& progress);

}  // namespace zl
