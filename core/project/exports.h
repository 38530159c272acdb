#pragma once

#include <optional>

#include "core/audit/audit.h"
#include "core/io/write/writers.h"
#include "core/project/input_options.h"

// Each stream borrows its dataset.
namespace zl {

/// NULL and times are written as they were read.
inline WriteContext writeContextOf(const InputOptions& options, Progress& progress) {
  return {textOptionsOf(options).nullMarker.value_or(std::string(nullField)), timeZoneOf(options), progress};
}

/// Every column. `inFolders` is for a Hive folder, whose partition columns come last.
RowStream tableStream(const Dataset& dataset, TableView table, bool inFolders = false);

/// What `convert` may change. Nothing keeps what the table has.
struct Conversion {
  std::optional<Layout> layout;
  std::optional<EndDate> endDate;
  std::optional<Value> openEnd;
};
/// The same history in other conventions. `through` is the last day whose job has run. Throws UserError.
RowStream convertedStream(const Dataset& dataset, TableView table, Day through, const Conversion& conversion,
                          bool inFolders);

/// The data columns of the rows valid at one moment.
RowStream snapshotStream(const Dataset& dataset, const TableView& table, Moment moment);
inline RowStream snapshotStream(const Dataset& dataset, const TableView& table, Day day) {
  return snapshotStream(dataset, table, Moment::endOf(day));
}
/// Each day's snapshot in turn, with the day in a last column.
RowStream snapshotsStream(const Dataset& dataset, const TableView& table, DayRange days);

/// The latest log, by key. A last column numbers each key's changes, so that reading it back keeps their order.
RowStream logStream(const Dataset& dataset);
RowStream findingsStream(const Dataset& dataset, std::shared_ptr<const Audit> audit);

/// If some key has two rows valid at one of these moments or days, a sentence that says which.
std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, Moment moment,
                                           Progress& progress);
std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, DayRange days,
                                           Progress& progress);

}  // namespace zl
