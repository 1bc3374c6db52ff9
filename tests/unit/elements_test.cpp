#include "src/trace/compare/elements.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace gpx::test {
namespace {

using trace::ElementType;
using trace::type_named;

template <class T>
std::string stored(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// "[1] 2 3" for 2 expected and 3 found; empty if they agree.
template <class T>
std::string first_differing(const ElementType& type, const std::vector<T>& expected,
                            const std::vector<T>& actual, std::optional<double> tolerance = {}) {
  const auto found = trace::first_difference(stored(expected), stored(actual), type, tolerance);
  return found ? found->index + " " + found->expected + " " + found->actual : "";
}

TEST(Elements, BuiltInTypesAreKnownByName) {
  EXPECT_EQ(type_named("ushort16").kind, ElementType::Kind::unsigned_integer);
  EXPECT_EQ(type_named("ushort16").scalar_bytes, 2U);
  EXPECT_EQ(type_named("ushort16").lanes, 16U);
  for (const auto* name : {"", "real", "float5", "int2x", "struct int"}) {
    EXPECT_EQ(type_named(name).kind, ElementType::Kind::unknown) << name;
  }
}

TEST(Elements, IntegersMustBeEqualWhateverTheTolerance) {
  EXPECT_EQ(first_differing<int>(type_named("int"), {1, -2, 3}, {1, -2, 3}), "");
  EXPECT_EQ(first_differing<int>(type_named("int"), {1, -2, 3}, {1, -3, 4}, 10), "[1] -2 -3");
  EXPECT_EQ(first_differing<std::int8_t>(type_named("uchar"), {-1}, {-2}), "[0] 255 254");
  EXPECT_EQ(first_differing<std::int64_t>(type_named("long"), {INT64_MIN}, {0}),
            "[0] -9223372036854775808 0");
}

TEST(Elements, VectorsNameTheirLaneAndThePaddingOfThreeIsIgnored) {
  EXPECT_EQ(first_differing<int>(type_named("int2"), {0, 0, 0, 1}, {0, 0, 0, 2}), "[1].s1 1 2");
  EXPECT_EQ(
      first_differing<int>(type_named("int3"), {0, 0, 0, 1, 5, 0, 0, 0}, {0, 0, 0, 2, 6, 0, 0, 0}),
      "[1].s0 5 6");
}

TEST(Elements, EachFloatTypeHasItsOwnTolerance) {
  EXPECT_EQ(first_differing<float>(type_named("float"), {1000}, {1000.05F}), "");
  EXPECT_EQ(first_differing<float>(type_named("float"), {1000}, {1000.5F}), "[0] 1000 1000.5");
  EXPECT_EQ(first_differing<float>(type_named("float"), {1000}, {1000.5F}, 1e-3), "");
  EXPECT_EQ(first_differing<double>(type_named("double"), {1}, {1 + 1e-11}), "");
  EXPECT_EQ(first_differing<double>(type_named("double"), {1}, {1.00000001}), "[0] 1 1.00000001");
  EXPECT_EQ(first_differing<std::uint16_t>(type_named("half"), {0x3c00}, {0x3c02}), "");
  EXPECT_EQ(first_differing<std::uint16_t>(type_named("half"), {0x3c00}, {0xbe00}), "[0] 1 -1.5");
}

TEST(Elements, ASmallFloatIsJudgedByTheUsualSizeButNotByASentinel) {
  const auto type = type_named("float");
  EXPECT_EQ(first_differing<float>(type, {100, 200, 0}, {100, 200, 0.001F}), "");
  EXPECT_EQ(first_differing<float>(type, {0.01F, 0.02F, 0}, {0.01F, 0.02F, 0.001F}), "[2] 0 0.001");
  EXPECT_EQ(first_differing<float>(type, {3e38F, 1, 0}, {3e38F, 1, 0.5F}), "[2] 0 0.5");
}

TEST(Elements, SpecialFloats) {
  const auto type = type_named("float");
  EXPECT_EQ(first_differing<float>(type, {NAN, 0, 1e-40F}, {-NAN, -0.0F, 0}, 0), "");
  EXPECT_EQ(first_differing<float>(type, {1}, {NAN}, 1e9), "[0] 1 nan");
  EXPECT_EQ(first_differing<float>(type, {INFINITY}, {-INFINITY}), "[0] inf -inf");
}

TEST(Elements, ANormalisedChannelMayDifferByOneLevel) {
  using enum ElementType::Kind;
  EXPECT_EQ(first_differing<std::uint8_t>({unsigned_level, 1}, {7, 255}, {8, 0}), "[1] 255 0");
  EXPECT_EQ(first_differing<std::int16_t>({signed_level, 2}, {-1, 5}, {0, 3}), "[1] 5 3");
}

TEST(Elements, UnknownWordsAreFloatsOnlyWhereBothLookLikeOne) {
  EXPECT_EQ(first_differing<float>({}, {1.5F, 0}, {1.50001F, 1e-6F}), "");
  EXPECT_EQ(first_differing<float>({}, {1.5F}, {2}), "[0] 0x3fc00000 0x40000000");
  EXPECT_EQ(first_differing<int>({}, {std::bit_cast<int>(1.5F), 0}, {std::bit_cast<int>(1.5F), 1}),
            "[1] 0x00000000 0x00000001");
  EXPECT_NE(first_differing<int>({}, {-1}, {-2}), "");
}

TEST(Elements, TheLastOneMayBeCutShort) {
  EXPECT_EQ(first_differing<char>(type_named("uint"), {0, 0, 0, 0, 1}, {0, 0, 0, 0, 2}), "[1] 1 2");
}

TEST(Elements, BytesMayBeFloatsAndLargeLongsFixedPointSums) {
  const auto disguise_of = [](const char* name, const std::vector<std::int64_t>& values) {
    return trace::disguised_type(type_named(name), stored(values));
  };
  EXPECT_EQ(disguise_of("uchar4", {1})->kind, ElementType::Kind::unknown);
  EXPECT_FALSE(disguise_of("int", {1LL << 40}));
  EXPECT_FALSE(disguise_of("long", {5, 100'000}));
  EXPECT_FALSE(disguise_of("ulong", {0x1234'5678'9abc'def0}));

  const std::vector<std::int64_t> sums{1LL << 40, -(1LL << 38), 5};
  const auto type = disguise_of("ulong", sums);
  ASSERT_TRUE(type);
  EXPECT_EQ(first_differing(*type, sums, {sums[0] + 9999, sums[1] - 9999, -5}), "");
  EXPECT_NE(first_differing(*type, sums, {sums[0], -sums[1], 5}), "");
}

}  // namespace
}  // namespace gpx::test
