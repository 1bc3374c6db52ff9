#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "src/hal/buffer.hpp"
#include "src/runtime/lifetime/reaper.hpp"
#include "src/runtime/mapping/mapped_regions.hpp"

namespace gpx::detail {

/// The pinned host memory that a device's mappings lie in. Pinning costs more than the transfer, so
/// a window stays with its buffer or image, and later maps of the same bytes get the same
/// addresses. Different bytes never share an address, since an unmap may still be queued.
class HostWindows {
 public:
  /// What a window shows bytes of: a whole allocation, or one region of an image.
  struct Subject {
    const void* owner = nullptr;
    CheckedRegion region{};
    std::size_t bytes = 0;
  };
  /// The address of the first byte. The window stays for as long as this does.
  using Lease = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;
  using Pin = std::function<std::unique_ptr<backend::HostBuffer>(std::size_t bytes)>;

  /// While all windows hold more than `budget` bytes, the longest unused go to the `reaper`.
  HostWindows(Reaper& reaper, std::size_t budget) : reaper_{&reaper}, budget_{budget} {}

  /// An eighth of the host's memory, up to 4 GiB.
  static std::size_t default_budget();

  /// Calls `pin` unless a window has these bytes already. If `pin` finds no memory, the window is
  /// ordinary memory.
  [[nodiscard]] Lease lease(const Subject& subject, std::size_t offset, std::size_t bytes,
                            const Pin& pin);
  /// Gives up the windows of an owner that is being destroyed.
  void forget(const void* owner) noexcept;

 private:
  struct Window {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::unique_ptr<backend::HostBuffer> memory{};
    std::size_t leases = 0;
    std::uint64_t last_use = 0;

    /// Small windows count as larger, which bounds their number.
    [[nodiscard]] std::size_t cost() const;
  };
  using Key = std::pair<std::uintptr_t, CheckedRegion>;
  using Windows = std::multimap<Key, Window>;

  std::unique_ptr<backend::HostBuffer> allocate(std::size_t bytes, const Pin& pin);
  // These three need the lock.
  Lease lease_of(Window& window, std::size_t offset);
  Windows::iterator drop(Windows::iterator window);
  void trim_to(std::size_t limit);

  Reaper* reaper_;
  std::size_t budget_;
  std::mutex mutex_;
  Windows windows_;
  std::size_t total_cost_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace gpx::detail
