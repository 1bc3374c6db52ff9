#pragma once

#include <string>
#include <vector>

/// OpenCL's floating-point types, on the host.
namespace gpx::test {

/// Wide enough to count as exact for a double.
using Exact = long double;

struct FloatFormat {
  std::string name;
  int digits;
  int lowest_exponent;  ///< Of a normal number.
  int highest_exponent;

  /// The distance between the numbers around `value`.
  [[nodiscard]] Exact ulp(Exact value) const;
  [[nodiscard]] Exact largest() const;
  /// `mode` is the suffix of a conversion, such as "_rtz".
  [[nodiscard]] double rounded(Exact value, const std::string& mode = "_rte") const;
  /// Infinite if only one is a NaN, or if they are zeros of different signs.
  [[nodiscard]] Exact error_in_ulp(double result, Exact exact) const;
  /// Zeros, infinities, a NaN, the ends of the range, and small whole numbers and halves.
  [[nodiscard]] std::vector<double> special_values() const;
};

inline const FloatFormat half_format{"half", 11, -14, 15};
inline const FloatFormat float_format{"float", 24, -126, 127};
inline const FloatFormat double_format{"double", 53, -1022, 1023};

Exact rounded_to_whole(Exact value, const std::string& mode);

}  // namespace gpx::test
