#include "src/harness/results/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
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
    std::vector<double> values(min_blocks);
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

/// Each block's median for two arms, the second `truth` times as fast, sampled as gpx-run does. The
/// machine drifts, each process has its own offset, and some samples are disturbed.
std::array<std::vector<double>, 2> simulate(std::mt19937& random, double truth,
                                            double drift_per_sample) {
  std::normal_distribution<double> normal;
  std::array<std::vector<double>, 2> blocks;
  double drift = 0;
  for (std::size_t block = 0; block < min_blocks; ++block) {
    const std::array levels{std::exp(0.01 * normal(random)),
                            truth * std::exp(0.01 * normal(random))};
    std::array<std::vector<double>, 2> samples;
    std::array<std::size_t, 2> order{0, 1};
    for (int round = 0; round < 7; ++round) {
      std::ranges::shuffle(order, random);
      for (const auto arm : order) {
        drift += drift_per_sample * (normal(random) - 0.5);
        samples.at(arm).push_back(levels.at(arm) * std::exp(drift + (0.01 * normal(random))) *
                                  (random() % 20 == 0 ? 0.7 : 1));
      }
    }
    blocks[0].push_back(median_of(samples[0]));
    blocks[1].push_back(median_of(samples[1]));
  }
  return blocks;
}

double coverage(Estimate (*speedup)(const std::vector<double>&, const std::vector<double>&),
                double drift_per_sample) {
  constexpr int trials = 2000;
  constexpr double truth = 1.05;
  std::mt19937 random{1};
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const auto [baseline, candidate] = simulate(random, truth, drift_per_sample);
    const auto [low, high] = interval_of(speedup(baseline, candidate));
    covered += low <= truth && truth <= high ? 1 : 0;
  }
  std::cout << "covered " << covered << " of " << trials << '\n';
  return static_cast<double>(covered) / trials;
}

TEST(Speedup, CoversTheTruthUnderDriftAndProcessOffsets) {
  EXPECT_GE(coverage(paired_speedup, 0.005), 0.93);
  EXPECT_GE(coverage(unpaired_speedup, 0), 0.93);
}

TEST(Speedup, UnpairedTakesTheRanksOfTheMannWhitneyTest) {
  // For 6 and 6 values, the tables leave out 5 of the 36 ratios at each end.
  const auto speedup = unpaired_speedup({1, 1e1, 1e2, 1e3, 1e4, 1e5}, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(interval_of(speedup).low, 6 / 1e5);
  EXPECT_EQ(interval_of(speedup).high, 1);
  EXPECT_FALSE(unpaired_speedup({1}, {1, 2, 3, 4, 5, 6}).interval);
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
