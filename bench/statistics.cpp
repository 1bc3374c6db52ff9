#include "bench/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace gpx::bench {
namespace {

/// The chance that exactly `below` of `count` values lie below the true median.
double chance_of(std::size_t below, std::size_t count) {
  const auto log_factorial = [](std::size_t n) { return std::lgamma(static_cast<double>(n) + 1); };
  return std::exp(log_factorial(count) - log_factorial(below) - log_factorial(count - below) -
                  (static_cast<double>(count) * std::numbers::ln2));
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

Estimate estimate(std::vector<double> values) {
  constexpr double allowed_miss = 0.05;
  std::ranges::sort(values);
  Estimate result{.median = median_of(values)};
  double miss = 0;
  for (std::size_t dropped = 0; dropped < values.size() / 2; ++dropped) {
    miss += 2 * chance_of(dropped, values.size());
    if (miss > allowed_miss) {
      break;
    }
    result.interval = {values[dropped], values[values.size() - 1 - dropped]};
  }
  return result;
}

Estimate paired_speedup(const std::vector<double>& baseline, const std::vector<double>& candidate) {
  std::vector<double> ratios(std::min(baseline.size(), candidate.size()));
  std::ranges::transform(candidate, baseline, ratios.begin(), std::divides{});
  return estimate(ratios);
}

std::string_view verdict_of(const Interval& speedup) {
  constexpr Interval same{0.98, 1.02};
  if (speedup.low > same.high) {
    return "faster";
  }
  if (speedup.high < same.low) {
    return "slower";
  }
  return speedup.low >= same.low && speedup.high <= same.high ? "same" : "unclear";
}

}  // namespace gpx::bench
