#include "src/runtime/mapping/host_windows.hpp"

#include <unistd.h>

#include <algorithm>
#include <new>
#include <string>

#include <gpx/error.hpp>

#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx::detail {
namespace {

/// Windows start and end at multiples of this, so that small maps near each other share one.
constexpr std::size_t window_step = std::size_t{256} << 10;

class OrdinaryMemory final : public backend::HostBuffer {
 public:
  explicit OrdinaryMemory(std::size_t bytes)
      : memory_{static_cast<std::byte*>(operator new(bytes, alignment, std::nothrow))} {
    if (memory_ == nullptr) {
      throw OutOfMemory{"the host has no room to map " + std::to_string(bytes) + " bytes"};
    }
  }
  ~OrdinaryMemory() override { operator delete(memory_, alignment); }

  std::byte* data() override { return memory_; }

 private:
  /// Enough for any of OpenCL's types.
  static constexpr std::align_val_t alignment{128};

  std::byte* memory_;
};

}  // namespace

std::size_t HostWindows::Window::cost() const {
  return std::max(end - begin, window_step);
}

std::size_t HostWindows::default_budget() {
  const auto host_memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
                           static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return std::min(host_memory / 8, std::size_t{4} << 30);
}

HostWindows::Lease HostWindows::lease(const Subject& subject, std::size_t offset, std::size_t bytes,
                                      const Pin& pin) {
  const Key key{reinterpret_cast<std::uintptr_t>(subject.owner), subject.region};
  const auto end = offset + bytes;
  Window fresh{.begin = offset / window_step * window_step,
               .end = std::min((end + window_step - 1) / window_step * window_step, subject.bytes)};
  {
    const std::scoped_lock lock{mutex_};
    const auto [first, last] = windows_.equal_range(key);
    for (auto entry = first; entry != last; ++entry) {
      if (entry->second.begin <= offset && end <= entry->second.end) {
        return lease_of(entry->second, offset);
      }
    }
    for (auto entry = first; entry != last;) {
      const auto& old = entry->second;
      const bool is_replaced = old.leases == 0 && fresh.begin <= old.begin && old.end <= fresh.end;
      entry = is_replaced ? drop(entry) : std::next(entry);
    }
    trim_to(budget_ - std::min(fresh.cost(), budget_));
  }
  // Without the lock, since this may wait for the device to free memory.
  fresh.memory = allocate(fresh.end - fresh.begin, pin);
  const std::scoped_lock lock{mutex_};
  auto& window = windows_.emplace(key, std::move(fresh))->second;
  total_cost_ += window.cost();
  return lease_of(window, offset);
}

void HostWindows::forget(const void* owner) noexcept {
  if (process_is_exiting()) {
    return;
  }
  const auto address = reinterpret_cast<std::uintptr_t>(owner);
  const std::scoped_lock lock{mutex_};
  auto entry = windows_.lower_bound({address, {}});
  while (entry != windows_.end() && entry->first.first == address) {
    entry = drop(entry);
  }
}

std::unique_ptr<backend::HostBuffer> HostWindows::allocate(std::size_t bytes, const Pin& pin) {
  try {
    return pin(bytes);
  } catch (const OutOfMemory&) {
    const std::scoped_lock lock{mutex_};
    trim_to(0);
  }
  try {
    return pin(bytes);
  } catch (const OutOfMemory&) {
    return std::make_unique<OrdinaryMemory>(bytes);
  }
}

HostWindows::Lease HostWindows::lease_of(Window& window, std::size_t offset) {
  Lease lease{window.memory->data() + (offset - window.begin), [this, &window](std::byte*) {
                if (process_is_exiting()) {
                  return;
                }
                const std::scoped_lock lock{mutex_};
                // This window is spared, so that even one above the budget is pinned only once.
                trim_to(budget_);
                --window.leases;
                window.last_use = ++uses_;
              }};
  ++window.leases;
  return lease;
}

HostWindows::Windows::iterator HostWindows::drop(Windows::iterator window) {
  auto& dropped = window->second;
  total_cost_ -= dropped.cost();
  reaper_->retire(std::move(dropped.memory), dropped.end - dropped.begin);
  return windows_.erase(window);
}

void HostWindows::trim_to(std::size_t limit) {
  while (total_cost_ > limit) {
    const auto oldest = std::ranges::min_element(windows_, {}, [](const auto& entry) {
      return std::pair{entry.second.leases, entry.second.last_use};
    });
    if (oldest->second.leases != 0) {
      return;
    }
    drop(oldest);
  }
}

}  // namespace gpx::detail
