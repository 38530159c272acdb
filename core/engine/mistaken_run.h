#pragma once

#include <map>

#include "core/engine/job.h"

namespace zl {

/// Works out which jobs run, and by what rules, when mistakes are made. It borrows the dataset.
class MistakenRuns {
 public:
  explicit MistakenRuns(const Dataset& dataset) : dataset_(&dataset) {}

  /// Why this mistake cannot be made on these inputs by `last`, if it cannot.
  std::optional<QString> whyImpossible(const Mistake& mistake, Day last) const;

  /// The jobs after the load, through `last`, on the latest log. Throws UserError on an impossible mistake.
  Schedule jobs(const Mistakes& mistakes, Day last);

 private:
  Job jobFor(Day day, const Mistakes& mistakes);
  std::shared_ptr<const ArrivedChanges> firstHalfOf(Day day);

  const Dataset* dataset_;
  std::map<Day, std::shared_ptr<const ArrivedChanges>> halves_;
};

/// The last day that the log reaches, and an existing table too if there is one.
Day lastReplayedDay(const Dataset& dataset);

/// The load and every job, with mistakes.
Schedule mistakenRun(const Dataset& dataset, const Mistakes& mistakes);

}  // namespace zl
