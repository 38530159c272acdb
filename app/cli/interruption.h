#pragma once

#include <thread>

#include "core/base/progress.h"

namespace zl {

/// While it lives, Ctrl+C, a request to terminate or a closed pipe cancels the work, which then removes its drafts as
/// it unwinds. When it goes, the process ends by that signal. There may be only one.
class Interruption {
 public:
  explicit Interruption(Progress& progress);

 private:
  /// Work that waits on a pipe never sees that it is cancelled, so this ends it after a while.
  std::jthread watchdog_;
};

}  // namespace zl
