#pragma once

#include "core/project/workspace.h"

namespace zl {

/// A workspace to come back to. It keeps what was read and planned, and none of the bulk that follows from those.
class Checkpoint {
 public:
  Checkpoint(const Workspace& workspace, StepIndex cursor);

  StepIndex cursor() const { return cursor_; }
  /// Throws Cancelled.
  SharedWorkspace restore(Progress& progress) const;

 private:
  Workspace plan_;
  Inputs inputs_;
  std::weak_ptr<const Dataset> dataset_;
  StepIndex cursor_;
};

}  // namespace zl
