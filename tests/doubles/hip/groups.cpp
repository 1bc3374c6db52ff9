#include "tests/doubles/hip/groups.hpp"

#include <ucontext.h>

#include <memory>
#include <vector>

#include "tests/doubles/hip/runtime.hpp"

namespace gpx::doubles {
namespace {

constexpr std::size_t stack_bytes = std::size_t{128} << 10;

/// A work-item that can stop at a barrier. The runtime's lock lets one run at a time.
class Fiber {
 public:
  void start(const std::function<void()>& kernel) {
    kernel_ = &kernel;
    getcontext(&context_);
    context_.uc_stack = {.ss_sp = stack_->data(), .ss_flags = 0, .ss_size = stack_bytes};
    context_.uc_link = &caller_;
    makecontext(
        &context_,
        [] {
          (*running->kernel_)();
          running->kernel_ = nullptr;
        },
        0);
  }

  /// Returns whether it stopped at a barrier, rather than at its end.
  bool resume() {
    if (kernel_ != nullptr) {
      running = this;
      swapcontext(&caller_, &context_);
      running = nullptr;
    }
    return kernel_ != nullptr;
  }

  static void barrier() {
    if (running == nullptr) {
      die("some work-items of a group reach a barrier, and some do not");
    }
    swapcontext(&running->context_, &running->caller_);
  }

 private:
  using Stack = std::array<std::byte, stack_bytes>;

  static inline Fiber* running = nullptr;
  const std::function<void()>* kernel_ = nullptr;
  ucontext_t context_{};
  ucontext_t caller_{};
  std::unique_ptr<Stack> stack_ = std::make_unique_for_overwrite<Stack>();
};

Triple position_in(const Triple& size, std::size_t index) {
  return {static_cast<unsigned>(index % size[0]), static_cast<unsigned>(index / size[0] % size[1]),
          static_cast<unsigned>(index / size[0] / size[1])};
}

std::size_t count_of(const Triple& size) {
  return std::size_t{size[0]} * size[1] * size[2];
}

void run_group(WorkItem& item, std::vector<Fiber>& fibers, const std::function<void()>& kernel) {
  const auto count = count_of(item.block_size);
  item.thread = {};
  fibers[0].start(kernel);
  // If the first has no barrier, none has, and the rest need no fiber.
  bool waits = fibers[0].resume();
  for (std::size_t index = 1; index < count; ++index) {
    item.thread = position_in(item.block_size, index);
    if (waits) {
      fibers[index].start(kernel);
      fibers[index].resume();
    } else {
      kernel();
    }
  }
  while (waits) {
    waits = false;
    for (std::size_t index = 0; index < count; ++index) {
      item.thread = position_in(item.block_size, index);
      waits = fibers[index].resume() || waits;
    }
  }
}

}  // namespace

void run_groups(WorkItem& item, const Triple& grid_size, const Triple& block_size,
                const std::function<void()>& kernel) {
  static auto& fibers = *new std::vector<Fiber>(1024);
  item = {.block_size = block_size, .grid_size = grid_size, .barrier = Fiber::barrier};
  for (auto group = count_of(grid_size); group-- > 0;) {
    item.block = position_in(grid_size, group);
    run_group(item, fibers, kernel);
  }
}

}  // namespace gpx::doubles
