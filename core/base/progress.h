#pragma once

#include <QString>
#include <atomic>
#include <exception>
#include <mutex>

#include "core/base/memory.h"

namespace zl {

struct Cancelled : std::exception {};

/// Shared by long work and whoever watches it. Every member is safe on any thread.
class Progress {
 public:
  Progress() = default;
  /// For a part of some larger work: it is cancelled with the whole, but its stages are not shown.
  explicit Progress(const Progress& whole) : whole_(&whole) {}

  /// `begin` and `report` throw Cancelled once `cancel` has been called, and OutOfMemory when little is left.
  void begin(const QString& stage) {
    report(0, 1);
    const std::lock_guard lock(mutex_);
    stage_ = stage;
  }
  void report(std::size_t done, std::size_t total) {
    stopIfCancelled();
    const int now = done >= total ? 100 : static_cast<int>(done * 100 / total);
    if (percent() == now) return;
    percent_.store(now, std::memory_order_relaxed);
    watchMemory();
  }
  void stopIfCancelled() const {
    if (cancelled()) throw Cancelled();
  }

  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_ || (whole_ && whole_->cancelled()); }
  int percent() const { return percent_; }
  QString stage() const {
    const std::lock_guard lock(mutex_);
    return stage_;
  }

 private:
  const Progress* whole_ = nullptr;
  mutable std::mutex mutex_;
  QString stage_;
  std::atomic<int> percent_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace zl
