#include <fmt/format.h>

#include <bit>
#include <functional>
#include <random>

#include "tests/support/builtin_test.hpp"

namespace gpx::test {
namespace {

using Word = std::uint32_t;

struct IntegerCase {
  std::string expression;
  std::function<Word(Word x, Word y, Word z)> expected;
};

#define OF_WORDS(...)                                            \
  [](Word x, [[maybe_unused]] Word y, [[maybe_unused]] Word z) { \
    return static_cast<Word>(__VA_ARGS__);                       \
  }

std::uint64_t joined(Word high, Word low) {
  return (std::uint64_t{high} << 32U) | low;
}

int signed_word(Word x) {
  return static_cast<int>(x);
}

Word field_of(std::uint64_t x, Word offset, Word width) {
  return static_cast<Word>(x >> offset) & static_cast<Word>((1ULL << width) - 1);
}

Word signed_field_of(Word x, Word offset, Word width) {
  const auto field = field_of(joined(signed_word(x) < 0 ? ~0U : 0, x), offset, width);
  return width != 0 && field >> (width - 1) != 0 ? field - (1U << width) : field;
}

/// The sum of absolute differences of fields. A masked one leaves out those where y is zero.
Word sum_of_differences(Word x, Word y, Word width, bool is_masked = false) {
  Word sum = 0;
  for (Word offset = 0; offset < 32; offset += width) {
    const auto a = field_of(x, offset, width);
    const auto b = field_of(y, offset, width);
    sum += is_masked && b == 0 ? 0 : std::max(a, b) - std::min(a, b);
  }
  return sum;
}

Word byte_means(Word x, Word y, Word rounding) {
  Word means = 0;
  for (Word at = 0; at < 32; at += 8) {
    means |= (field_of(x, at, 8) + field_of(y, at, 8) + field_of(rounding, at, 1)) / 2 << at;
  }
  return means;
}

int median_of(std::array<int, 3> values) {
  std::ranges::sort(values);
  return values[1];
}

class IntegerFunctions : public BuiltinTest {
 protected:
  void expect_results(const std::vector<IntegerCase>& cases) const {
    const std::array<Word, 6> edges{0, 1, 32, 0xff00ff, 0x80000000, 0xffffffff};
    std::mt19937 random{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
    std::vector<std::array<Word, 3>> inputs(512);
    for (auto& input : inputs) {
      std::ranges::generate(input, [&] {
        return random() % 3 == 0 ? edges.at(random() % edges.size()) : static_cast<Word>(random());
      });
    }
    const auto results =
        evaluate<Word>("uint", "uint x = in[0], y = in[1], z = in[2];", cases, inputs);
    for (std::size_t row = 0; row < cases.size(); ++row) {
      for (std::size_t at = 0; at < inputs.size(); ++at) {
        const auto [x, y, z] = inputs[at];
        if (const auto expected = cases[row].expected(x, y, z); results[row][at] != expected) {
          ADD_FAILURE() << fmt::format("{} is {:#x}, not {:#x}, for {:#x}, {:#x} and {:#x}",
                                       cases[row].expression, results[row][at], expected, x, y, z);
          break;
        }
      }
    }
  }
};
GPX_IN_OPENCL_C_ON(IntegerFunctions, "");

TEST_P(IntegerFunctions, ProductsRotationsAndShufflesAgreeWithTheHost) {
  expect_results(
      {{"mad_hi(x, y, z)", OF_WORDS((std::uint64_t{x} * y >> 32U) + z)},
       {"mul_hi((int)x, (int)y)", OF_WORDS(std::int64_t{signed_word(x)} * signed_word(y) >> 32)},
       {"mul_hi(upsample(x, 0u), (ulong)y)", OF_WORDS(std::uint64_t{x} * y >> 32U)},
       {"mad24((int)x >> 8, (int)y >> 8, (int)z)",
        OF_WORDS((std::int64_t{signed_word(x) >> 8} * (signed_word(y) >> 8)) + z)},
       {"rotate((uint3)(0, 0, x), (uint3)y).z", OF_WORDS(std::rotl(x, signed_word(y % 32)))},
       {"rotate((ulong2)upsample(x, y), (ulong2)z).y",
        OF_WORDS(std::rotl(joined(x, y), signed_word(z % 64)))},
       {"as_int2((long)(int)x << 31 ^ upsample(y, z)).hi",
        OF_WORDS(static_cast<Word>(signed_word(x) >> 1) ^ y)},
       {"rotate((char)x, (char)y) & 255",
        OF_WORDS(std::rotl(static_cast<std::uint8_t>(x), signed_word(y % 8)))},
       {"abs_diff((int)x, (int)y)",
        OF_WORDS(std::abs(std::int64_t{signed_word(x)} - signed_word(y)))},
       {"clamp((int)x, -7, 1000)", OF_WORDS(std::clamp(signed_word(x), -7, 1000))},
       {"shuffle(as_uchar8(upsample(x, y)), as_uchar4(z)).z",
        OF_WORDS(field_of(joined(x, y), 8 * field_of(z, 16, 3), 8))},
       {"shuffle2(as_uchar4(y), as_uchar4(x), as_uchar16((uint4)z)).sd",
        OF_WORDS(field_of(joined(x, y), 8 * field_of(z, 8, 3), 8))}});
}

TEST_P(IntegerFunctions, MediaOperationsAgreeWithTheHost) {
  if (!has("cl_amd_media_ops2")) {
    GTEST_SKIP() << "no cl_amd_media_ops2";
  }
  expect_results(
      {{"amd_bitalign(x, y, z)", OF_WORDS(joined(x, y) >> z % 32)},
       {"amd_bytealign((uint2)x, (uint2)y, (uint2)z).y", OF_WORDS(joined(x, y) >> z % 4 * 8)},
       {"amd_lerp(x, y, z)", byte_means},
       {"amd_unpack2(x)", OF_WORDS(field_of(x, 16, 8))},
       {"amd_pack(convert_float4(as_uchar4(x)))", OF_WORDS(x)},
       {"amd_sad(x, y, z)", OF_WORDS(sum_of_differences(x, y, 8) + z)},
       {"amd_sadhi(x, y, z)", OF_WORDS((sum_of_differences(x, y, 8) << 16U) + z)},
       {"amd_sad4((uint4)x, (uint4)y, z)", OF_WORDS((4 * sum_of_differences(x, y, 8)) + z)},
       {"amd_msad(x, y, z)", OF_WORDS(sum_of_differences(x, y, 8, true) + z)},
       {"amd_sadw(x, y, z)", OF_WORDS(sum_of_differences(x, y, 16) + z)},
       {"amd_sadd(x, y, z)", OF_WORDS(sum_of_differences(x, y, 32) + z)},
       {"as_ushort4(amd_qsad(upsample(x, y), z, 5ul << 48)).w",
        OF_WORDS(sum_of_differences(field_of(joined(x, y), 24, 32), z, 8) + 5)},
       {"as_ushort4(amd_mqsad(upsample(x, y), z, 0ul)).y",
        OF_WORDS(sum_of_differences(field_of(joined(x, y), 8, 32), z, 8, true))},
       {"amd_bfm(x, y)", OF_WORDS(field_of(~0U, 0, x % 32) << y % 32)},
       {"amd_bfe(x, y, z)", OF_WORDS(field_of(x, y % 32, z % 32))},
       {"amd_bfe((int)x, y, z)", OF_WORDS(signed_field_of(x, y % 32, z % 32))},
       {"amd_min3(x, y, z)", OF_WORDS(std::min({x, y, z}))},
       {"amd_max3(x, y, z)", OF_WORDS(std::max({x, y, z}))},
       {"amd_median3((int)x, (int)y, (int)z)",
        OF_WORDS(median_of({signed_word(x), signed_word(y), signed_word(z)}))}});
}

}  // namespace
}  // namespace gpx::test
