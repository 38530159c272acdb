#pragma once

#include "core/project/log/log_projection.h"

namespace zl {

/// The days, on the zone's clock, from the first to the last on which the log changes its table.
DayRange daysOf(const CapturedLog& log, const QTimeZone& zone);

struct ReplayedLog {
  InputFile changes;
  /// The before images that the earlier state does not give.
  InputFile befores;
  QStringList notices;
};

/// Makes whole changes of a captured log, which is used up. `inputs` have the schema, the load day, and the dimension
/// or the table if there is one; a correction does not build on those. Throws UserError and Cancelled.
ReplayedLog replayLog(CapturedLog& log, const Inputs& inputs, const QTimeZone& zone, std::optional<SoftDelete> flag,
                      std::size_t edition, Progress& progress);

}  // namespace zl
