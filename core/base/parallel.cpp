#include "core/base/parallel.h"

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "core/base/scheduler.h"

namespace zl {
namespace {

/// Gives each thread back the slot that it used last, whose buffers are still in its core's cache.
class SlotPool {
 public:
  explicit SlotPool(std::size_t count) : users_(count) {
    while (count > 0) free_.push_back(--count);
  }

  std::size_t take() {
    const std::lock_guard lock(mutex_);
    const std::thread::id self = std::this_thread::get_id();
    auto found = std::find_if(free_.rbegin(), free_.rend(), [&](std::size_t slot) { return users_[slot] == self; });
    const auto place = found == free_.rend() ? free_.begin() : std::prev(found.base());
    const std::size_t slot = *place;
    free_.erase(place);
    users_[slot] = self;
    return slot;
  }
  void give(std::size_t slot) {
    const std::lock_guard lock(mutex_);
    free_.push_back(slot);
  }

 private:
  std::mutex mutex_;
  std::vector<std::size_t> free_;
  std::vector<std::thread::id> users_;
};

}  // namespace

void forEachPiece(std::size_t count, std::size_t pieceSize, const std::function<void(Piece)>& work) {
  const std::size_t pieces = pieceCount(count, pieceSize);
  if (pieces <= 1) {
    if (pieces == 1) work({0, 0, count});
    return;
  }
  std::vector<std::exception_ptr> failures(pieces);
  std::atomic<std::size_t> failed = pieces;
  scheduleEach(pieces, [&](std::size_t number) {
    if (number > failed) return;
    try {
      work({number, number * pieceSize, std::min(count, (number + 1) * pieceSize)});
    } catch (...) {
      failures[number] = std::current_exception();
      failed = number;
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::size_t pipelineSlots() { return 2 * threadCount(); }

void runPipeline(const std::function<bool(std::size_t)>& produce, const std::function<void(std::size_t)>& transform,
                 const std::function<void(std::size_t)>& consume) {
  const std::size_t slots = pipelineSlots();
  std::vector<std::exception_ptr> failures(slots);
  SlotPool pool(slots);
  bool producing = true;

  const auto first = [&]() -> std::optional<std::size_t> {
    const std::size_t slot = pool.take();
    try {
      if (!producing || !produce(slot)) return std::nullopt;
    } catch (...) {
      failures[slot] = std::current_exception();
      producing = false;
    }
    return slot;
  };
  const auto second = [&](std::size_t slot) {
    try {
      if (!failures[slot]) transform(slot);
    } catch (...) {
      failures[slot] = std::current_exception();
    }
  };
  const auto third = [&](std::size_t slot) {
    if (failures[slot]) std::rethrow_exception(failures[slot]);
    consume(slot);
    pool.give(slot);
  };
  scheduleStages(slots, first, second, third);
}

}  // namespace zl
