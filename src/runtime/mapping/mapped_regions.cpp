#include "src/runtime/mapping/mapped_regions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <gpx/error.hpp>

namespace gpx::detail {

bool overlap(const CheckedRegion& one, const CheckedRegion& other) {
  for (std::size_t axis = 0; axis < one.size.size(); ++axis) {
    if (std::max(one.origin[axis], other.origin[axis]) >=
        std::min(one.origin[axis] + one.size[axis], other.origin[axis] + other.size[axis])) {
      return false;
    }
  }
  return true;
}

void MappedRegions::add(const CheckedRegion& region, bool is_written) {
  const std::scoped_lock lock{mutex_};
  require_no_clash({region, is_written});
  entries_.push_back({region, is_written});
  is_empty_ = false;
}

void MappedRegions::remove(const CheckedRegion& region) {
  const std::scoped_lock lock{mutex_};
  entries_.erase(std::ranges::find(entries_, region, &Entry::region));
  is_empty_ = entries_.empty();
}

void MappedRegions::require_unwritten(const CheckedRegion& region) const {
  const std::scoped_lock lock{mutex_};
  require_no_clash({region, false});
}

void MappedRegions::require_no_clash(const Entry& wanted) const {
  for (const auto& [region, is_written] : entries_) {
    if ((is_written || wanted.is_written) && overlap(region, wanted.region)) {
      throw InvalidArgument{
          fmt::format("the image's {} pixels at {} are still mapped; unmap them first",
                      fmt::join(region.size, " x "), fmt::join(region.origin, ", "))};
    }
  }
}

}  // namespace gpx::detail
