#include "core/project/checkpoint.h"

#include "core/project/load.h"

namespace zl {

Checkpoint::Checkpoint(const Workspace& workspace, StepIndex cursor)
    : plan_(workspace.planOnly()), inputs_(inputsOf(*workspace.dataset)), dataset_(workspace.dataset), cursor_(cursor) {
  plan_.dataset.reset();
}

SharedWorkspace Checkpoint::restore(Progress& progress) const {
  Workspace restored = plan_;
  restored.dataset = dataset_.lock();
  if (!restored.dataset)
    restored.dataset = std::make_shared<const Dataset>(datasetOf(inputs_, plan_.options, progress));
  return runJobs(std::move(restored), progress);
}

}  // namespace zl
