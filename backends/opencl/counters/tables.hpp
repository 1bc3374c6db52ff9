#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpx::opencl::amd {

/// One event on one instance of a hardware block.
struct Select {
  std::uint64_t block = 0;
  std::uint64_t counter = 0;
  std::uint64_t event = 0;
};

struct Definition {
  std::string name{};
  std::string portable_name{};
  std::vector<Select> parts{};  ///< The value is their sum, over `divisor`.
  std::string shortfall{};      ///< What the sum leaves out, if anything.
  std::size_t divisor = 1;
};

/// Blocks that draw on the same few counter registers.
struct Bank {
  std::uint64_t first_block = 0;
  std::size_t registers = 0;
};

/// The counters of one architecture. An unknown one has only raw `block:counter:event` names.
class CounterTable {
 public:
  /// `architecture` may have features, as in "gfx90a:xnack-". `is_pal` tells that AMD's OpenCL runs
  /// on its PAL driver, and not on ROCm's runtime, ROCr.
  CounterTable(std::string_view architecture, std::size_t compute_units, bool is_pal);

  [[nodiscard]] const std::string& architecture() const { return architecture_; }
  /// Whether every version of ROCr has counters for this architecture.
  [[nodiscard]] bool is_known_to_rocr() const;
  /// Whether the counters may stand still unless the GPU is held in a stable power state.
  [[nodiscard]] bool needs_stable_power() const { return generation_ >= 10; }
  [[nodiscard]] const std::vector<Definition>& definitions() const { return definitions_; }
  /// By portable name, AMD's name, or `block:counter:event`.
  [[nodiscard]] std::optional<Definition> find(std::string_view name) const;
  [[nodiscard]] Bank bank_of(std::uint64_t block) const;

 private:
  std::string architecture_;
  int generation_ = 0;
  std::vector<Definition> definitions_;
};

/// The clock count, which every GPU that has counters at all can read.
inline constexpr Select clock_counter{9, 0, 0};

}  // namespace gpx::opencl::amd
