#pragma once

#include "core/engine/history.h"
#include "core/io/write/output_file.h"
#include "core/sql/dialect.h"
#include "core/sql/job_sql.h"

namespace zl {

/// The statements that apply a repair job to the warehouse's table, of which the loaded one may be a sample. They back
/// up the affected partitions, replace only the repaired keys, and never drop a partition that still has rows.
/// It commits `out`.
void writeRepairScript(const Dataset& dataset, const History& history, const JobRun& repair, const Dialect& dialect,
                       const std::string& table, OutputFile& out);

}  // namespace zl
