#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "src/harness/app/profile.hpp"

namespace gpx::test {
namespace {

TEST(Durations, NoneHaveAMedianOfZero) {
  EXPECT_EQ(bench::Durations{}.median(), 0U);
}

TEST(Durations, OneIsItsOwnMedian) {
  for (const std::int64_t nanoseconds : {1L, 999L, 123'456'789'012'345L}) {
    bench::Durations durations;
    durations.add(nanoseconds);
    EXPECT_EQ(durations.median(), static_cast<std::uint64_t>(nanoseconds));
  }
}

TEST(Durations, OneThatIsTooShortForTheClockCountsAsANanosecond) {
  bench::Durations durations;
  durations.add(0);
  durations.add(-5);
  EXPECT_EQ(durations.count(), 2U);
  EXPECT_EQ(durations.total(), 2U);
}

TEST(Durations, TheTotalIsExactAndTheMedianWithinOnePercent) {
  std::mt19937_64 random{1};
  for (std::size_t count = 1; count < 400; count += 2) {
    bench::Durations durations;
    std::vector<std::int64_t> all(count);
    std::int64_t total = 0;
    for (auto& one : all) {
      one = std::llround(std::lognormal_distribution{12.0, 2.0}(random)) + 1;
      durations.add(one);
      total += one;
    }
    std::ranges::sort(all);
    const auto median = static_cast<double>(all[count / 2]);
    EXPECT_EQ(durations.total(), static_cast<std::uint64_t>(total));
    EXPECT_NEAR(static_cast<double>(durations.median()), median, median / 100);
  }
}

TEST(Durations, AnEvenCountHasItsMedianBetweenTheMiddleTwo) {
  bench::Durations durations;
  for (const auto nanoseconds : {9000, 1000, 3000, 10}) {
    durations.add(nanoseconds);
  }
  EXPECT_EQ(durations.median(), 2000U);
}

}  // namespace
}  // namespace gpx::test
