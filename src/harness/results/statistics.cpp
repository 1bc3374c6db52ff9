#include "src/harness/results/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <numeric>

namespace gpx::bench {
namespace {

constexpr double allowed_miss = 0.05;

/// The chance that exactly `below` of `count` values lie below the true median.
double chance_of(std::size_t below, std::size_t count) {
  const auto log_factorial = [](std::size_t n) { return std::lgamma(static_cast<double>(n) + 1); };
  return std::exp(log_factorial(count) - log_factorial(below) - log_factorial(count - below) -
                  (static_cast<double>(count) * std::numbers::ln2));
}

/// The `rank`-th smallest, from 0, of all ratios `above[i] / below[j]`. Both lists are positive and
/// sorted. It bisects on the bits of the result, since there may be too many ratios to list.
double ratio_of_rank(const std::vector<double>& below, const std::vector<double>& above,
                     std::size_t rank) {
  auto low = std::bit_cast<std::uint64_t>(above.front() / below.back());
  auto high = std::bit_cast<std::uint64_t>(above.back() / below.front());
  while (low < high) {
    const auto middle = std::midpoint(low, high);
    std::size_t at_most = 0;
    std::size_t taken = 0;
    for (const auto divisor : below) {
      while (taken < above.size() && above[taken] / divisor <= std::bit_cast<double>(middle)) {
        ++taken;
      }
      at_most += taken;
    }
    if (at_most > rank) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return std::bit_cast<double>(low);
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

Estimate estimate(std::vector<double> values) {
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

Estimate unpaired_speedup(const std::vector<double>& baseline,
                          const std::vector<double>& candidate) {
  const auto sorted = [](std::vector<double> values) {
    std::ranges::sort(values);
    return values;
  };
  const auto below = sorted(baseline);
  const auto above = sorted(candidate);
  const auto pairs = below.size() * above.size();
  const auto ratio = [&](std::size_t rank) { return ratio_of_rank(below, above, rank); };
  Estimate result{.median = (ratio((pairs - 1) / 2) + ratio(pairs / 2)) / 2};
  if (std::min(below.size(), above.size()) >= min_blocks) {
    // The normal approximation, corrected for continuity.
    constexpr double deviations = 1.959964;
    const auto spread =
        std::sqrt(static_cast<double>(pairs * (below.size() + above.size() + 1)) / 12);
    const auto dropped =
        static_cast<std::size_t>((static_cast<double>(pairs) / 2) - (deviations * spread) - 0.5);
    result.interval = {ratio(dropped), ratio(pairs - 1 - dropped)};
  }
  return result;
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
