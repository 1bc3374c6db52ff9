#include "src/runtime/memory/allocation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx::detail {

Allocation::~Allocation() {
  device()->windows().forget(this);
  if (request_.is_borrowed && !process_is_exiting()) {
    // The owner may free the memory as soon as this returns.
    retire();
    device()->reaper().drain();
  }
}

void Allocation::require_unwritten(std::size_t offset, std::size_t bytes) {
  const std::scoped_lock lock{mutex_};
  require_no_clash({offset, bytes, false});
}

void Allocation::require_no_clash(const MappedRange& range) const {
  for (const auto& [offset, bytes, is_written] : mappings_) {
    if ((is_written || range.is_written) &&
        std::max(offset, range.offset) < std::min(offset + bytes, range.offset + range.bytes)) {
      throw InvalidArgument{fmt::format(
          "the buffer's {} bytes at offset {} are still mapped; unmap them first", bytes, offset)};
    }
  }
}

void Allocation::add_mapping(const MappedRange& range) {
  const std::scoped_lock lock{mutex_};
  require_no_clash(range);
  mappings_.push_back(range);
  has_mappings_ = true;
}

void Allocation::remove_mapping(const MappedRange& range) {
  const std::scoped_lock lock{mutex_};
  mappings_.erase(std::ranges::find(mappings_, range));
  has_mappings_ = !mappings_.empty();
}

}  // namespace gpx::detail
