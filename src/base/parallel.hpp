#pragma once

#include <cstddef>
#include <functional>

namespace gpx::base {

/// The processors that this process may run on.
std::size_t host_threads();

/// Calls `work` on as many threads with the parts of [0, count), none much smaller than `grain`.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t begin, std::size_t end)>& work);

/// Calls `work` with each index below `count`, all at once. Throws what one of them threw.
void on_threads(std::size_t count, const std::function<void(std::size_t index)>& work);

}  // namespace gpx::base
