#pragma once

#include "core/base/progress.h"
#include "core/sql/job_sql.h"

namespace zl {

struct ScriptRequest {
  enum class Kind : std::uint8_t {
    /// The tables, the load and every job; or with `from`, the rewind and the rerun.
    Jobs,
    /// The daily job and the close-out with the day as a variable, or only one of them.
    Template,
    DailyTemplate,
    CloseOutTemplate,
    Audit,
    Extract,
  };

  Kind kind = Kind::Jobs;
  const Dialect* dialect = &hiveDialect();
  SqlNames names;
  std::optional<Day> from;
  Mistakes mistakes;
  bool withData = false;
  /// An extract has one key in so many.
  int oneIn = 100;
};

/// Throws UserError, before anything is written, and Cancelled.
void writeScript(const Dataset& dataset, const ScriptRequest& request, const SqlSink& write, Progress& progress);

}  // namespace zl
