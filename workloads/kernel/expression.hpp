#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <gpx/error.hpp>

/// C's integer expressions, in 64 bits, with size suffixes such as 4K and four functions: min, max,
/// ceil_div and round_up.
namespace gpx::workloads::kernel {

/// The text of each macro and swept name. It is itself evaluated where the name is used.
using Names = std::map<std::string, std::string, std::less<>>;

/// An expression that is well formed, but has no usable value for these names: it divides by zero,
/// overflows, or is a size below 1. In a sweep, that costs only the one case.
class NoValue : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

struct Evaluation {
  std::int64_t value = 0;
  /// A division dropped a remainder, which a user who means a float would not expect.
  bool is_truncated = false;
};

/// `what` names the text in an error, as in "--global". Throws NoValue, or InvalidArgument for bad
/// syntax or an unknown name.
Evaluation evaluate(std::string_view text, const Names& names, std::string_view what);

/// A count or a size, from 1 up.
std::uint64_t evaluate_size(std::string_view text, const Names& names, std::string_view what);

}  // namespace gpx::workloads::kernel
