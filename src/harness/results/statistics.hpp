#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace gpx::bench {

/// The fewest values that give a 95% interval with no assumption about their distribution.
inline constexpr std::size_t min_blocks = 6;

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double median = 0;
  std::optional<Interval> interval{};  ///< At least 95%; none below `min_blocks` values.
};

/// The figure's interval or, if it has none, a point at its median.
inline Interval span_of(const Estimate& figure) {
  return figure.interval.value_or(Interval{figure.median, figure.median});
}

double median_of(std::vector<double> values);

/// Estimates the median. The interval lies between two order statistics, so it holds for any
/// independent values.
Estimate estimate(std::vector<double> values);

/// Estimates the median of the ratios `candidate[i] / baseline[i]`.
Estimate paired_speedup(const std::vector<double>& baseline, const std::vector<double>& candidate);

/// Estimates the median of all ratios of a candidate value to a baseline value, for values that
/// were not taken side by side. The interval is that of the Mann-Whitney test, and needs
/// `min_blocks` values on each side.
Estimate unpaired_speedup(const std::vector<double>& baseline,
                          const std::vector<double>& candidate);

/// "faster" or "slower" if the whole interval is more than 2% from 1, "same" if all of it is within
/// 2%, and otherwise "unclear".
std::string_view verdict_of(const Interval& speedup);

}  // namespace gpx::bench
