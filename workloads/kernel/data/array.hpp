#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workloads/common/elements.hpp"
#include "workloads/kernel/data/type.hpp"

namespace gpx::workloads::kernel {

/// Elements of one type: a value, or the contents of a buffer, an image or a file.
struct Array : Type {
  /// See `Channel::one`.
  int one = 0;
  /// As NumPy counts it: lanes are the last axis, and a struct is one item.
  std::vector<std::size_t> shape{};
  std::vector<std::byte> bytes{};

  [[nodiscard]] std::size_t elements() const { return bytes.size() / size; }

  /// Zeros, in elements, the slowest axis first. Throws OutOfMemory for more than `max_bytes`.
  void resize(const std::vector<std::size_t>& extents, std::size_t max_bytes = SIZE_MAX);
};

/// As Python prints it: "(2, 3)" or "(4,)".
std::string shape_text(const std::vector<std::size_t>& shape);

/// The fewest elements of the type that are worth a thread.
inline std::size_t grain_of(const Type& type) {
  return (std::size_t{1} << 20) / type.size;
}

}  // namespace gpx::workloads::kernel
