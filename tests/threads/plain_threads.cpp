// Stands in for core/base/scheduler.cpp under ThreadSanitizer, which cannot see how oneTBB's threads wait for each
// other. It always runs five threads, so the tests also show that no result depends on their number.
#include <atomic>
#include <condition_variable>
#include <thread>
#include <vector>

#include "core/base/scheduler.h"

namespace zl {

std::size_t threadCount() { return 5; }

void scheduleEach(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads;
  while (threads.size() < std::min(count, threadCount())) {
    threads.emplace_back([&] {
      for (std::size_t number = 0; (number = next++) < count;) work(number);
    });
  }
}

void scheduleStages(std::size_t /*mostInFlight*/, const std::function<std::optional<std::size_t>()>& first,
                    const std::function<void(std::size_t)>& second, const std::function<void(std::size_t)>& third) {
  std::mutex entering;
  std::mutex leaving;
  std::condition_variable turned;
  std::size_t entered = 0;
  std::size_t left = 0;
  std::atomic<bool> isOver = false;
  std::exception_ptr failure;
  scheduleEach(threadCount(), [&](std::size_t) {
    for (;;) {
      std::unique_lock entrance(entering);
      const std::optional<std::size_t> item = isOver ? std::nullopt : first();
      if (!item) return isOver.store(true);
      const std::size_t turn = entered++;
      entrance.unlock();
      second(*item);
      std::unique_lock exit(leaving);
      turned.wait(exit, [&] { return left == turn; });
      try {
        if (!failure) third(*item);
      } catch (...) {
        failure = std::current_exception();
        isOver = true;
      }
      ++left;
      turned.notify_all();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace zl
