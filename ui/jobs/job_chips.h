#pragma once

#include <QRectF>
#include <vector>

#include "core/engine/history.h"

namespace zl {

/// One job, or a folded run of them.
struct JobChip {
  JobIndex first = 0;
  JobIndex last = 0;
  QRectF rect;
  QString label;
};

/// Fits the jobs into `area`. Those far from `current` fold by month, and then further, until the rest are legible.
std::vector<JobChip> layOutJobs(const History& history, const std::set<Day>& neverFolded, JobIndex current,
                                const QRectF& area);

/// The step under `x`. The current job's chip divides into its steps; any other gives a job's last step.
StepIndex stepAt(const std::vector<JobChip>& chips, const History& history, JobIndex current, double x);

}  // namespace zl
