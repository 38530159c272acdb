#pragma once

#include "core/audit/repair.h"
#include "core/project/workspace.h"
#include "core/report/wording.h"

// What a user does with a table that may be wrong. These throw UserError and Cancelled.
namespace zl {

/// The table after the last job that had finished by `cursor`. In the middle of a job, doubled rows are no fault.
AuditedTable tableAt(const Workspace& workspace, StepIndex cursor);

/// Audits `options.table` without a history. A sound table with no source is read for its keys and dates alone.
struct AuditedFile {
  Dataset dataset;
  Verdict verdict;
};
AuditedFile auditFile(const InputOptions& options, bool withSplits, Progress& progress);

/// Runs the jobs again with mistakes. Beside an existing table that is a replay, which the next action discards.
SharedWorkspace withMistakes(const Workspace& workspace, const Mistakes& mistakes, Progress& progress);
/// The first step of a mistaken run that does something other than the correct job would.
StepIndex firstWrongStep(const Workspace& mistaken, Progress& progress);

struct Repair {
  /// Its last job is the repair.
  SharedWorkspace workspace;
  /// Of the repaired table.
  Audit unresolved;
};

/// Repairs the table that the last job left, replays aside.
Repair repairTable(const Workspace& workspace, const std::vector<Choice>& choices, Progress& progress);

/// Repairs the table as it was at a settled step, leaving out all later jobs.
Repair repairTableAt(const Workspace& workspace, StepIndex step, const std::vector<Choice>& choices,
                     Progress& progress);

SharedWorkspace withoutReplay(const Workspace& workspace, Progress& progress);

}  // namespace zl
