#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "src/trace/hooks/arguments.hpp"

namespace gpx::trace {

/// The bytes of each argument's memory, or nothing for an argument that has none.
using Contents = std::vector<std::string>;

/// A launch that the program is about to make, during a `Pause`.
struct Launch {
  cl_command_queue queue = nullptr;
  cl_kernel kernel = nullptr;
  std::string name{};
  std::uint64_t number = 0;  ///< Among this process's launches of the kernel, from 1.
  /// One for each dimension. The last two may be empty.
  std::vector<std::size_t> global{};
  std::vector<std::size_t> local{};
  std::vector<std::size_t> offset{};
  std::vector<Argument> arguments{};
  std::string_view why_not_idle{};  ///< The pause's obstacle.

  /// Why the hooks cannot repeat this launch; empty if they can.
  [[nodiscard]] std::string obstacle() const;

  [[nodiscard]] Contents read() const;
  /// Writes the arguments whose `wanted` contents are not the `present` ones.
  void write(const Contents& wanted, const Contents& present) const;
  /// Runs it once more than the program asked for, and returns what it leaves.
  [[nodiscard]] Contents run() const;
};

/// Each of these leaves the launch's memory as it found it.
void check_launch(const Launch& launch);
void capture_launch(const Launch& launch);

/// Saves the kernel's binary in the folder of the trace.
void save_binary(const Launch& launch);

}  // namespace gpx::trace
