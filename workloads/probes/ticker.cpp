#include "workloads/probes/ticker.hpp"

#include <fmt/format.h>

#include <array>

#include "kernels/cl/probes.hpp"
#include "kernels/hip/probes.hpp"
#include "workloads/common/programs.hpp"

namespace gpx::workloads {

Program build_probes(const bench::Setup& setup) {
  return setup.device.build(GPX_KERNEL_SOURCE(probes, setup.language));
}

Ticker::Ticker(const bench::Setup& setup)
    : program_{build_probes(setup)},
      tick_{program_.kernel("tick")},
      tick_many_{program_.kernel("tick_many")},
      total_{setup.device.create_buffer(sizeof(std::uint64_t))},
      one_{setup.device.create_buffer(std::array{1U})} {}

bench::Values Ticker::describe() const {
  return bench::describe_launch(program_, tick_, one_item);
}

void Ticker::tick_with_many(const Queue& queue) {
  queue.launch(tick_many_, one_item, total_, one_, one_, one_, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U,
               10U, 11U, 12U);
  ++ticks_;
}

void Ticker::reset(const Queue& queue) {
  queue.write(total_, std::array<std::uint64_t, 1>{});
  ticks_ = 0;
}

bench::Check Ticker::check(const Queue& queue) const {
  std::array<std::uint64_t, 1> total{};
  queue.read(total_, total);
  if (ticks_ != 0 && total[0] == ticks_ * step) {
    return {};
  }
  return {fmt::format("{} launches added up to {}, but should have added {} each", ticks_, total[0],
                      step)};
}

}  // namespace gpx::workloads
