#pragma once

#include <vector>

#include "core/engine/job.h"

namespace zl {

/// Consecutive changes of one day that make one version, or one absence. The last of them has its values.
struct Stretch {
  const Record* last;
  Interval interval;
};

/// How one job, with its mistakes, reads the log and the table. A span that it returns is valid until the next call.
class JobReading {
 public:
  JobReading(const Dataset& dataset, const Job& job) : dataset_(&dataset), job_(&job) {}

  /// Of one key's changes that day, those that the job takes for the last. A correct job takes one.
  Records lastOf(Records changes) { return job_->rules.isCorrect() ? changes.last(1) : mistakenLastOf(changes); }
  /// What they make in a table of instants.
  std::span<const Stretch> stretchesOf(Records changes);
  /// Whether these changes keep their key out of a close-out's carry-over.
  bool preventCarrying(Records changes);
  /// Whether a NULL among the keys of a NOT IN keeps everyone out.
  bool carriesNobody();

 private:
  Records arrived(Records changes);
  Records seen(Records changes);
  Records mistakenLastOf(Records changes);

  const Dataset* dataset_;
  const Job* job_;
  std::vector<const Record*> kept_;
  std::vector<Stretch> stretches_;
};

/// The earliest start of the open rows that a job reads.
Day earliestStartRead(const Job& job);
/// Where the rows end that a job closes.
Day closingDay(const Job& job, const Conventions& conventions);

}  // namespace zl
