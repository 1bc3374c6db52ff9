#pragma once

#include <string>

#include <gpx/bench/plan.hpp>

namespace gpx::workloads::kernel {

/// Checks the options, takes the snapshot of the sources, and lists the cases.
detail::Plan plan_kernel_run(const bench::Values& given, std::uint64_t seed);

/// The planned options have a version's FrozenSource under this key: its `text`, and then its
/// `with_headers`.
inline std::string source_key(const std::string& variant) {
  return "file " + variant;
}
inline constexpr const char* twin_source_key = "twin source";

/// The language of the file and of its versions.
Language language_of(const bench::Values& planned);

}  // namespace gpx::workloads::kernel
