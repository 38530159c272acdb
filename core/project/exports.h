#pragma once

#include <optional>

#include "core/io/csv_writer.h"
#include "core/model/dataset.h"

namespace zl {

/// The data columns, then the start and the end.
RowStream tableStream(const Dataset& dataset, TableView table);
/// The data columns of the rows valid on `day`.
RowStream snapshotStream(const Dataset& dataset, const TableView& table, Day day);

/// If some key has two rows valid on `day`, a sentence that says which.
std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, Day day, Progress& progress);

}  // namespace zl
