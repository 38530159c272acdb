#include "app/cli/interruption.h"

#include <array>
#include <condition_variable>
#include <csignal>

namespace zl {
namespace {

#ifdef SIGPIPE
constexpr std::array handledSignals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
#else
constexpr std::array handledSignals{SIGINT, SIGTERM};
#endif

// A signal handler can reach nothing else.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<Progress*> work = nullptr;
std::atomic<int> caught = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void cancelWork(int number) {
  caught = number;
  work.load()->cancel();
}

void setHandlers(void (*handler)(int)) {
  for (const int number : handledSignals) {
    // As under nohup.
    if (std::signal(number, handler) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
  }
}

void endIfCaught() {
  setHandlers(SIG_DFL);
  if (caught != 0) std::ignore = std::raise(caught);
}

void watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds pause(100);
  std::mutex mutex;
  std::condition_variable_any woken;
  std::unique_lock lock(mutex);
  for (int pausesLeft = 20; pausesLeft > 0 && !stop.stop_requested(); pausesLeft -= caught != 0 ? 1 : 0)
    woken.wait_for(lock, stop, pause, [] { return false; });
  endIfCaught();
}

}  // namespace

Interruption::Interruption(Progress& progress) {
  work = &progress;
  setHandlers(cancelWork);
  watchdog_ = std::jthread(watch);
}

}  // namespace zl
