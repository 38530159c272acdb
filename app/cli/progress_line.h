#pragma once

#include <condition_variable>
#include <thread>

#include "core/base/progress.h"

namespace zl {

/// While it lives, work that takes over half a second shows its stage on standard error, if that is a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(const Progress& progress);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

 private:
  void draw(const Progress& progress);

  std::mutex mutex_;
  std::condition_variable woken_;
  bool isOver_ = false;
  std::thread drawer_;
};

}  // namespace zl
