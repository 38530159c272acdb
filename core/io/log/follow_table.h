#pragma once

#include "core/io/log/captured_log.h"
#include "core/io/log/table_history.h"

namespace zl {

/// Works out our table's events and columns from the log's statements, and gives each row its shard and its turn among
/// those events. The rows of a table that is swapped in happen at the swap. Other tables' rows are removed.
void followTable(const TableHistory& history, const LogOptions& options, CapturedLog& log);

}  // namespace zl
