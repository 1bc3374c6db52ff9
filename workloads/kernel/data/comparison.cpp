#include "workloads/kernel/data/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {
namespace {

bool is_padding(const Array& array, std::size_t index) {
  return index % array.stored_lanes() >= array.lanes;
}

Number min_magnitude(const Array& layout, std::span<const std::byte> expected) {
  Number largest = 0;
  for (std::size_t index = 0, end = layout.scalars(); index < end; ++index) {
    if (const auto value = std::abs(load(layout.scalar, expected, index));
        std::isfinite(value) && !is_padding(layout, index)) {
      largest = std::max(largest, value);
    }
  }
  return std::min<Number>(largest, std::max(layout.one, 1));
}

}  // namespace

std::string compare(const Array& layout, std::span<const std::byte> actual,
                    std::span<const std::byte> expected, double tolerance, const std::string& name,
                    const std::string& source) {
  if (!first_difference(actual, expected) || std::isinf(tolerance)) {
    return "";
  }
  const auto allowed = backend::is_floating_point(layout.scalar) || layout.one != 0 ? tolerance : 0;
  const auto least = min_magnitude(layout, expected);
  std::string first;
  std::size_t mismatches = 0;
  for (std::size_t index = 0, end = layout.scalars(); index < end; ++index) {
    const auto left = load(layout.scalar, actual, index);
    const auto right = load(layout.scalar, expected, index);
    const bool agree = left == right || (std::isnan(left) && std::isnan(right)) ||
                       (std::isfinite(right) &&
                        std::abs(left - right) <= allowed * std::max(std::abs(right), least));
    if (!agree && !is_padding(layout, index) && mismatches++ == 0) {
      first =
          fmt::format("{}[{}]{} is {}, but {} has {}", name, index / layout.stored_lanes(),
                      layout.lanes > 1 ? fmt::format(".s{:x}", index % layout.stored_lanes()) : "",
                      to_text(layout.scalar, left), source, to_text(layout.scalar, right));
    }
  }
  return mismatches == 0 ? ""
                         : fmt::format("{} ({} of {} values differ)", first, mismatches,
                                       layout.scalars() / layout.stored_lanes() * layout.lanes);
}

bool is_all_nan(const Array& layout, std::span<const std::byte> before,
                std::span<const std::byte> after) {
  bool has_changed = false;
  const auto size = layout.scalar_size();
  for (std::size_t index = 0, end = after.size() / size; index < end; ++index) {
    if (!is_padding(layout, index) &&
        first_difference(before.subspan(index * size, size), after.subspan(index * size, size))) {
      if (!std::isnan(load(layout.scalar, after, index))) {
        return false;
      }
      has_changed = true;
    }
  }
  return has_changed;
}

}  // namespace gpx::workloads::kernel
