#pragma once

#include <cstddef>
#include <functional>
#include <optional>

// All that parallel.h needs of a library of threads.
namespace zl {

std::size_t threadCount();

/// `work` must not throw.
void scheduleEach(std::size_t count, const std::function<void(std::size_t)>& work);

/// Passes each item that `first` gives to `second` on any thread, and then in order to `third`. Only that may throw.
void scheduleStages(std::size_t mostInFlight, const std::function<std::optional<std::size_t>()>& first,
                    const std::function<void(std::size_t)>& second, const std::function<void(std::size_t)>& third);

}  // namespace zl
