#include <gtest/gtest.h>

#include <gpx/testing/compare.hpp>

namespace gpx::testing {
namespace {

using Floats = std::vector<float>;
constexpr auto infinity = std::numeric_limits<float>::infinity();

TEST(Values, AreSeededAndStayInRange) {
  EXPECT_EQ(constant_values(2, 1.5F), (Floats{1.5F, 1.5F}));
  EXPECT_EQ(index_values<std::uint8_t>(258).back(), 1);
  // The standard fixes the 10,000th output of this engine for this seed.
  EXPECT_EQ(random_values<std::uint64_t>(10'000, 5489).back(), 9981545732273789042U);
  EXPECT_NE(random_values<int>(4, 1), random_values<int>(4, 2));
  const auto [least, most] = std::ranges::minmax(random_values<std::int8_t>(1000, 1, -3, 2));
  EXPECT_EQ(std::pair(+least, +most), std::pair(-3, 2));
  const auto [low, high] = std::ranges::minmax(random_values<float>(1000, 1));
  EXPECT_TRUE(low >= 0 && low < 0.01F && high > 0.99F && high <= 1);
  EXPECT_THROW(random_values(1, 1, 2, 1), InvalidArgument);
}

TEST(Compare, NamesTheFirstMismatch) {
  const auto result = compare_exact(std::vector<char>{1, 2, 3}, std::array<char, 3>{1, 5, 6});
  EXPECT_FALSE(result);
  EXPECT_EQ(result.first_mismatch, 1U);
  EXPECT_EQ(result.message, "element 1 is 2, but should be 5 (2 of 3 differ)");
  EXPECT_EQ(compare_exact(Floats{1}, Floats{1, 2}).message, "there are 1 values, but should be 2");
  EXPECT_TRUE(compare_exact(Floats{NAN, -0.0F, infinity}, Floats{-NAN, 0, infinity}));
}

TEST(Compare, CountsUlpAcrossZeroButNotToInfinity) {
  constexpr auto tiny = std::numeric_limits<float>::denorm_min();
  EXPECT_EQ(ulp_distance(-tiny, tiny), 2U);
  EXPECT_EQ(ulp_distance(1.0, std::nextafter(1.0, 0.0)), 1U);
  EXPECT_TRUE(compare_ulp(Floats{1.0000002F}, Floats{1}, 2));
  EXPECT_EQ(compare_ulp(Floats{1.0000002F}, Floats{1}, 1).message,
            "element 0 is 1.0000002, but should be 1 (1 of 1 differ)");
  EXPECT_FALSE(compare_ulp(Floats{std::numeric_limits<float>::max()}, Floats{infinity}, 100));
}

TEST(Compare, ByRelativeL2Norm) {
  EXPECT_TRUE(compare_l2(Floats{3, 4, 0.4F}, Floats{3, 4, 0}, 0.1));
  EXPECT_EQ(
      compare_l2(Floats{3, 4, 1}, Floats{3, 4, 0}, 0.1).message,
      "the relative L2 error is 0.2, above 0.1: element 2 is 1, but should be 0 (1 of 3 differ)");
  EXPECT_TRUE(compare_l2(Floats{0}, Floats{0}, 0));
  EXPECT_EQ(compare_l2(Floats{1e9, NAN}, Floats{1e9, 1}, 0.1).first_mismatch, 1U);
  EXPECT_FALSE(compare_l2(Floats{}, Floats{1}, 0.1));
}

}  // namespace
}  // namespace gpx::testing
