#pragma once

#include "core/audit/causes.h"
#include "core/engine/history.h"

// The sentences that the window, the terminal and the HTML report share.
namespace zl {

/// All that is known about one table.
struct Verdict {
  std::shared_ptr<const Audit> audit;
  std::optional<Day> rerunDay;
  /// Nothing until causes have been sought.
  std::optional<Diagnosis> diagnosis;
};

/// "12 findings"
QString findingsText(std::size_t count);
/// "54 findings in 27 ids."
QString findingsSummary(const Audit& audit);
/// "stale-open on 2019-07-01 or on every job"
QString causeName(const Cause& cause);
/// What the job did wrong.
QString causeDescription(const Cause& cause);
/// The exact causes or the ranked guesses, one to a line, then whether the search was cut short.
QStringList diagnosisLines(const Diagnosis& diagnosis);
QString rerunAdvice(const Dataset& dataset, std::optional<Day> rerunDay);

/// "Overwrite 2 partitions and drop 6. …" for a repair job.
QString planSummary(const History& history, const JobRun& repair);

}  // namespace zl
