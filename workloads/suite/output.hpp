#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <gpx/queue.hpp>

namespace gpx::workloads::suite {

struct Expectation {
  /// A value may be off by this much, or by this part of the expected value if that is above 1.
  double tolerance = 0;
  /// How many values are checked, in 128 stretches. Lower it where the reference is costly.
  std::size_t samples = 16'384;
};

/// What a kernel writes, and the host's reference for it.
struct Output {
  /// For an image, this is where its pixels are copied to be checked.
  Buffer buffer{};
  Image image{};
  ScalarType type = ScalarType::unknown;
  std::size_t count = 0;  ///< Of scalars.
  double one = 1;         ///< The stored value that the kernel wrote as 1.
  Expectation expectation{};
  /// The right value of the scalar at an index. Several threads call it at once.
  std::function<double(int)> reference{};

  [[nodiscard]] bool is_sampled() const { return count > expectation.samples; }
  void poison(const Queue& queue) const;
  /// Describes the first wrong value among those that `seed` picks. Empty if there is none.
  [[nodiscard]] std::string find_mismatch(const Queue& queue, std::uint64_t seed) const;
};

}  // namespace gpx::workloads::suite
