#include "app/cli/progress_line.h"

#include <cstdio>
#include <filesystem>

namespace zl {

ProgressLine::ProgressLine(const Progress& progress) {
  if (std::error_code unknown; std::filesystem::is_character_file("/dev/stderr", unknown))
    drawer_ = std::thread([this, &progress] { draw(progress); });
}

ProgressLine::~ProgressLine() {
  if (!drawer_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    isOver_ = true;
  }
  woken_.notify_one();
  drawer_.join();
}

void ProgressLine::draw(const Progress& progress) {
  using std::chrono::milliseconds;
  constexpr const char* wipe = "\r\x1B[K";
  std::unique_lock lock(mutex_);
  bool isDrawn = false;
  for (; !woken_.wait_for(lock, milliseconds(isDrawn ? 100 : 500), [this] { return isOver_; }); isDrawn = true)
    std::fprintf(stderr, "%s%s… %d%%", wipe, progress.stage().simplified().left(36).toUtf8().constData(),
                 progress.percent());
  if (isDrawn) std::fputs(wipe, stderr);
}

}  // namespace zl
