#include "bench/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace gpx::bench {
namespace {

Interval interval_of(const Estimate& figure) {
  return figure.interval.value_or(Interval{});
}

TEST(Estimate, UsesTheOrderStatisticsOfTheSignTest) {
  EXPECT_EQ(estimate({5, 1, 3}).median, 3);
  EXPECT_FALSE(estimate({1, 2, 3, 4, 5}).interval);
  for (const auto& [count, rank] : {std::pair{6U, 1}, {8U, 1}, {9U, 2}, {20U, 6}, {100U, 40}}) {
    std::vector<double> values(count);
    std::iota(values.rbegin(), values.rend(), 1);
    const auto figure = estimate(values);
    EXPECT_EQ(figure.median, (count + 1) / 2.0);
    EXPECT_EQ(interval_of(figure).low, rank);
    EXPECT_EQ(interval_of(figure).high, count + 1.0 - rank);
  }
}

TEST(Estimate, CoversTheMedianOfSkewedValues) {
  std::mt19937 random{1};
  std::lognormal_distribution<double> noise{0, 1};
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> values(fewest_blocks);
    std::ranges::generate(values, [&] { return noise(random); });
    const auto [low, high] = interval_of(estimate(values));
    covered += low <= 1 && 1 <= high ? 1 : 0;
  }
  EXPECT_GE(covered, 1900);
}

TEST(Speedup, IsPairedByBlock) {
  const auto speedup = paired_speedup({1, 2, 4, 8, 16, 32}, {2, 4, 8, 16, 32, 64});
  EXPECT_EQ(speedup.median, 2);
  EXPECT_EQ(interval_of(speedup).low, 2);
}

TEST(Speedup, VerdictsNeedTheWholeInterval) {
  EXPECT_EQ(verdict_of({1.03, 1.5}), "faster");
  EXPECT_EQ(verdict_of({0.5, 0.97}), "slower");
  EXPECT_EQ(verdict_of({0.99, 1.01}), "same");
  EXPECT_EQ(verdict_of({1.01, 1.5}), "unclear");
  EXPECT_EQ(verdict_of({0.9, 1.1}), "unclear");
}

}  // namespace
}  // namespace gpx::bench
