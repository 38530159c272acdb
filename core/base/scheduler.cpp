#include "core/base/scheduler.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace zl {

std::size_t threadCount() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void scheduleEach(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

void scheduleStages(std::size_t mostInFlight, const std::function<std::optional<std::size_t>()>& first,
                    const std::function<void(std::size_t)>& second, const std::function<void(std::size_t)>& third) {
  const auto enter = [&](tbb::flow_control& flow) {
    const std::optional<std::size_t> item = first();
    if (!item) flow.stop();
    return item.value_or(0);
  };
  const auto pass = [&](std::size_t item) {
    second(item);
    return item;
  };
  tbb::parallel_pipeline(mostInFlight,
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, enter) &
                             tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, pass) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, third));
}

}  // namespace zl
