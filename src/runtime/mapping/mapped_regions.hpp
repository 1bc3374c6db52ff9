#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "src/hal/kernel.hpp"

namespace gpx::detail {

/// A Region that has been checked against its image.
struct CheckedRegion {
  backend::Extent origin{};
  backend::Extent size{};

  auto operator<=>(const CheckedRegion&) const = default;
};

bool overlap(const CheckedRegion& one, const CheckedRegion& other);

/// The parts of an image that are mapped.
class MappedRegions {
 public:
  /// Throws if the region overlaps another mapping, unless both are only read.
  void add(const CheckedRegion& region, bool is_written);
  void remove(const CheckedRegion& region);
  /// Throws if the host may be writing to any of these pixels.
  void require_unwritten(const CheckedRegion& region) const;
  [[nodiscard]] bool empty() const { return is_empty_.load(std::memory_order_relaxed); }

 private:
  struct Entry {
    CheckedRegion region;
    bool is_written = false;
  };

  void require_no_clash(const Entry& wanted) const;

  std::atomic<bool> is_empty_{true};
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace gpx::detail
