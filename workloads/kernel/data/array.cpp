#include "workloads/kernel/data/array.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {

void Array::resize(const std::vector<std::size_t>& extents, std::size_t max_bytes) {
  auto total = size;
  for (const auto extent : extents) {
    if (__builtin_mul_overflow(total, extent, &total) || total > max_bytes) {
      throw OutOfMemory{"it is more than the device can hold, which is " +
                        base::format_bytes(max_bytes)};
    }
  }
  shape = extents;
  if (const auto items = size / std::max<std::size_t>(backend::size_of(scalar), 1);
      items > 1 && !is_struct()) {
    shape.push_back(items);
  }
  bytes.assign(total, {});
}

std::string shape_text(const std::vector<std::size_t>& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

}  // namespace gpx::workloads::kernel
