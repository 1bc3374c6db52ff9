// Integer arithmetic of the vector ALU.
#include <cstdlib>

#include "operation.hpp"

namespace amd_sim {
namespace {

template <class T>
T median(T a, T b, T c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

// The operations that each integer type of 16 and 32 bits has.
template <class T>
void add_for_type(VectorTable& table, const std::string& type) {
  const auto add = [&](const char* name, VectorOperation operation) {
    table.emplace(name + type, operation);
  };
  add("v_add_", lanewise([](T a, T b) { return Exact<T>{I64{a} + b}; }));
  add("v_sub_", lanewise([](T a, T b) { return Exact<T>{I64{a} - b}; }));
  add("v_subrev_", lanewise([](T a, T b) { return Exact<T>{I64{b} - a}; }));
  add("v_min_", lanewise([](T a, T b) { return std::min(a, b); }));
  add("v_max_", lanewise([](T a, T b) { return std::max(a, b); }));
  add("v_min3_", lanewise([](T a, T b, T c) { return std::min(std::min(a, b), c); }));
  add("v_max3_", lanewise([](T a, T b, T c) { return std::max(std::max(a, b), c); }));
  add("v_med3_", lanewise([](T a, T b, T c) { return median(a, b, c); }));
  if constexpr (sizeof(T) == 4) {
    add("v_minmax_", lanewise([](T a, T b, T c) { return std::max(std::min(a, b), c); }));
    add("v_maxmin_", lanewise([](T a, T b, T c) { return std::min(std::max(a, b), c); }));
  } else {
    const auto mad = lanewise([](T a, T b, T c) { return Exact<T>{I64{a} * b + c}; });
    add("v_mad_", mad);
    add("v_mad_legacy_", mad);
  }
}

template <class T>
I64 product24(T a, T b) {
  return I64{bit_field(a, 0, 24)} * bit_field(b, 0, 24);
}

template <class T, unsigned width>
Exact<T> dot(T a, T b, T sum) {
  I64 total = sum;
  for (unsigned first = 0; first < 32; first += width) {
    total += I64{bit_field(a, first, width)} * bit_field(b, first, width);
  }
  return {total};
}

// `sign` is "u" or "i", and `Short` has 16 bits.
template <class T, class Short>
void add_products(VectorTable& table, const std::string& sign) {
  using Wide = std::conditional_t<std::is_signed_v<T>, I64, U64>;
  const std::string from = sign + "32_" + sign;
  table["v_mul_hi_" + sign + "32"] =
      lanewise([](T a, T b) { return static_cast<T>(Wide{a} * b >> 32); });
  table["v_mul_" + from + "24"] = lanewise([](T a, T b) { return Exact<T>{product24(a, b)}; });
  table["v_mul_hi_" + from + "24"] =
      lanewise([](T a, T b) { return static_cast<T>(product24(a, b) >> 32); });
  table["v_mad_" + from + "24"] =
      lanewise([](T a, T b, T c) { return Exact<T>{product24(a, b) + c}; });
  table["v_mad_" + from + "16"] =
      lanewise([](Short a, Short b, T c) { return Exact<T>{I64{a} * b + c}; });
  table["v_mad_" + sign + "64_" + sign + "32"] = lanewise([](T a, T b, Wide c) {
    // The mask gets bit 64 of the sum, which for signed numbers is its true sign.
    Wide sum = 0;
    const bool overflows = __builtin_add_overflow(Wide{a} * b, c, &sum);
    return WithCarry<Wide>{sum, overflows != (std::is_signed_v<T> && bit(bits_of(sum), 63))};
  });
  table["v_dot2_" + from + "16"] = lanewise([](T a, T b, T c) { return dot<T, 16>(a, b, c); });
  table["v_dot4_" + from + "8"] = lanewise([](T a, T b, T c) { return dot<T, 8>(a, b, c); });
  table["v_dot8_" + from + "4"] = lanewise([](T a, T b, T c) { return dot<T, 4>(a, b, c); });
}

Exact<U32> sum_of_differences(U32 a, U32 b, U32 sum, unsigned width) {
  I64 total = sum;
  for (unsigned first = 0; first < 32; first += width) {
    total += std::abs(I64{field(a, first, width)} - field(b, first, width));
  }
  return {total};
}

// Leaves out the bytes where the reference is zero.
Exact<U32> masked_differences(U32 a, U32 reference, U32 sum) {
  for (unsigned first = 0; first < 32; first += 8) {
    a &= field(reference, first, 8) == 0 ? ~(0xffU << first) : ~0U;
  }
  return sum_of_differences(a, reference, sum, 8);
}

// Four sums of 16 bits, for the words that start at the first four bytes of `a`.
U64 quad_differences(U64 a, U32 reference, U64 sums, bool is_masked) {
  U64 result = 0;
  for (unsigned index = 0; index < 4; ++index) {
    const auto word = static_cast<U32>(a >> (8 * index));
    const auto sum = static_cast<U16>(sums >> (16 * index));
    const auto [total] = is_masked ? masked_differences(word, reference, sum)
                                   : sum_of_differences(word, reference, sum, 8);
    result |= U64{static_cast<U16>(total)} << (16 * index);
  }
  return result;
}

U32 byte_means(U32 a, U32 b, U32 rounding) {
  U32 means = 0;
  for (unsigned first = 0; first < 32; first += 8) {
    means |= (field(a, first, 8) + field(b, first, 8) + field(rounding, first, 1)) / 2 << first;
  }
  return means;
}

WithCarry<U32> carried(U64 wide) {
  return {static_cast<U32>(wide), wide >> 32 != 0};
}

}  // namespace

void add_integer_operations(VectorTable& table) {
  add_for_type<U16>(table, "u16");
  add_for_type<I16>(table, "i16");
  add_for_type<U32>(table, "u32");
  add_for_type<I32>(table, "i32");
  add_products<U32, U16>(table, "u");
  add_products<I32, I16>(table, "i");
  table.insert({
      {"v_add_co_u32", lanewise([](U32 a, U32 b) { return carried(U64{a} + b); })},
      {"v_sub_co_u32", lanewise([](U32 a, U32 b) { return carried(U64{a} - b); })},
      {"v_subrev_co_u32", lanewise([](U32 a, U32 b) { return carried(U64{b} - a); })},
      {"v_addc_co_u32", lanewise([](U32 a, U32 b, bool c) { return carried(U64{c} + a + b); })},
      {"v_subb_co_u32",
       lanewise([](U32 a, U32 b, bool c) { return carried(U64{a} - b - U64{c}); })},
      {"v_subbrev_co_u32",
       lanewise([](U32 a, U32 b, bool c) { return carried(U64{b} - a - U64{c}); })},
      {"v_add3_u32", lanewise([](U32 a, U32 b, U32 c) { return a + b + c; })},
      {"v_xad_u32", lanewise([](U32 a, U32 b, U32 c) { return (a ^ b) + c; })},
      {"v_lshl_add_u32", lanewise([](U32 a, U32 n, U32 c) { return (a << n % 32) + c; })},
      {"v_lshl_add_u64", lanewise([](U64 a, U32 n, U64 c) { return (a << n % 8) + c; })},
      {"v_add_lshl_u32", lanewise([](U32 a, U32 b, U32 n) { return (a + b) << n % 32; })},
      {"v_mul_lo_u16", lanewise([](U16 a, U16 b) { return static_cast<U16>(U32{a} * b); })},
      {"v_mul_lo_u32", lanewise([](U32 a, U32 b) { return a * b; })},
      {"v_sad_u8", lanewise([](U32 a, U32 b, U32 c) { return sum_of_differences(a, b, c, 8); })},
      {"v_sad_u16", lanewise([](U32 a, U32 b, U32 c) { return sum_of_differences(a, b, c, 16); })},
      {"v_sad_u32", lanewise([](U32 a, U32 b, U32 c) { return sum_of_differences(a, b, c, 32); })},
      {"v_sad_hi_u8", lanewise([](U32 a, U32 b, U32 c) {
         const auto [sum] = sum_of_differences(a, b, 0, 8);
         return Exact<U32>{(sum << 16) + c};
       })},
      {"v_msad_u8", lanewise([](U32 a, U32 b, U32 c) { return masked_differences(a, b, c); })},
      {"v_qsad_pk_u16_u8",
       lanewise([](U64 a, U32 b, U64 c) { return quad_differences(a, b, c, false); })},
      {"v_mqsad_pk_u16_u8",
       lanewise([](U64 a, U32 b, U64 c) { return quad_differences(a, b, c, true); })},
      {"v_lerp_u8", lanewise([](U32 a, U32 b, U32 c) { return byte_means(a, b, c); })},
      {"v_dot2c_i32_i16", table.at("v_dot2_i32_i16")},
      {"v_dot4c_i32_i8", table.at("v_dot4_i32_i8")},
      {"v_dot8c_i32_i4", table.at("v_dot8_i32_i4")},
  });
}

}  // namespace amd_sim
