#pragma once

#include <cstddef>
#include <functional>

namespace gpx::base {

/// The number of processors that this process may run on.
std::size_t host_threads();

/// Splits [0, count) into up to `host_threads()` ranges, none much smaller than `grain`, and calls
/// `work` for each on a thread of its own.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t begin, std::size_t end)>& work);

/// Calls `work` for each index below `count`, each on its own thread. Rethrows one's exception.
void on_threads(std::size_t count, const std::function<void(std::size_t index)>& work);

}  // namespace gpx::base
