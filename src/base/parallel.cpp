#include "src/base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <vector>

namespace gpx::base {

std::size_t host_threads() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof(allowed), &allowed);
  return static_cast<std::size_t>(std::max(CPU_COUNT(&allowed), 1));
}

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t begin, std::size_t end)>& work) {
  const auto parts =
      std::clamp<std::size_t>(count / std::max<std::size_t>(grain, 1), 1, host_threads());
  on_threads(parts,
             [&](std::size_t part) { work(count * part / parts, count * (part + 1) / parts); });
}

void on_threads(std::size_t count, const std::function<void(std::size_t index)>& work) {
  std::vector<std::future<void>> others;
  for (std::size_t index = 1; index < count; ++index) {
    others.push_back(std::async(std::launch::async, work, index));
  }
  work(0);
  for (auto& other : others) {
    other.get();
  }
}

}  // namespace gpx::base
