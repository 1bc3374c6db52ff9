#include "workloads/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <vector>

namespace gpx::workloads {

std::size_t host_threads() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof(allowed), &allowed);
  return static_cast<std::size_t>(std::max(CPU_COUNT(&allowed), 1));
}

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t begin, std::size_t end)>& work) {
  const auto parts =
      std::clamp<std::size_t>(count / std::max<std::size_t>(grain, 1), 1, host_threads());
  std::vector<std::future<void>> others;
  for (std::size_t part = 1; part < parts; ++part) {
    others.push_back(
        std::async(std::launch::async, work, count * part / parts, count * (part + 1) / parts));
  }
  work(0, count / parts);
  for (auto& other : others) {
    other.get();
  }
}

}  // namespace gpx::workloads
