// Conversions of the vector ALU.
#include <cmath>

#include "operation.hpp"

namespace amd_sim {
namespace {

// Rounds towards zero and saturates. A NaN becomes 0.
template <class T>
T to_integer(F64 value) {
  return std::isnan(value) ? T{0}
                           : saturated<T>(static_cast<I64>(std::clamp(value, -0x1p40, 0x1p40)));
}

template <class To, class From>
VectorOperation conversion() {
  if constexpr (is_real<To>) {
    return lanewise([](From a) { return static_cast<To>(a); });
  } else {
    return lanewise([](From a) { return to_integer<To>(static_cast<F64>(a)); });
  }
}

template <unsigned index>
VectorOperation byte_to_float() {
  return lanewise([](U32 a) { return static_cast<F32>(field(a, 8 * index, 8)); });
}

U16 half_towards_zero(F32 value) {
  const auto nearest = static_cast<F16>(value);
  const bool grew = std::abs(static_cast<F32>(nearest)) > std::abs(value);
  return static_cast<U16>(bits_of(nearest) - (grew ? 1 : 0));
}

template <class T>
U16 normalized(F32 value) {
  const F64 lowest = std::is_signed_v<T> ? -1 : 0;
  return bits_of(to_integer<T>(
      std::nearbyint(std::clamp<F64>(value, lowest, 1) * std::numeric_limits<T>::max())));
}

U32 with_byte(F32 value, U32 position, U32 word) {
  const unsigned first = 8 * (position % 4);
  return (word & ~(0xffU << first)) | U32{to_integer<U8>(std::nearbyint(value))} << first;
}

}  // namespace

void add_conversions(VectorTable& table) {
  table.insert({
      {"v_cvt_f16_f32", conversion<F16, F32>()},
      {"v_cvt_f16_i16", conversion<F16, I16>()},
      {"v_cvt_f16_u16", conversion<F16, U16>()},
      {"v_cvt_f32_f16", conversion<F32, F16>()},
      {"v_cvt_f32_f64", conversion<F32, F64>()},
      {"v_cvt_f32_i32", conversion<F32, I32>()},
      {"v_cvt_f32_u32", conversion<F32, U32>()},
      {"v_cvt_f64_f32", conversion<F64, F32>()},
      {"v_cvt_f64_i32", conversion<F64, I32>()},
      {"v_cvt_f64_u32", conversion<F64, U32>()},
      {"v_cvt_i16_f16", conversion<I16, F16>()},
      {"v_cvt_u16_f16", conversion<U16, F16>()},
      {"v_cvt_i32_f32", conversion<I32, F32>()},
      {"v_cvt_u32_f32", conversion<U32, F32>()},
      {"v_cvt_i32_f64", conversion<I32, F64>()},
      {"v_cvt_u32_f64", conversion<U32, F64>()},
      {"v_cvt_i32_i16", lanewise([](I16 a) { return I32{a}; })},
      {"v_cvt_u32_u16", lanewise([](U16 a) { return U32{a}; })},
      {"v_cvt_f32_ubyte0", byte_to_float<0>()},
      {"v_cvt_f32_ubyte1", byte_to_float<1>()},
      {"v_cvt_f32_ubyte2", byte_to_float<2>()},
      {"v_cvt_f32_ubyte3", byte_to_float<3>()},
      {"v_cvt_flr_i32_f32", lanewise([](F32 a) { return to_integer<I32>(std::floor(a)); })},
      {"v_cvt_rpi_i32_f32", lanewise([](F32 a) { return to_integer<I32>(std::floor(a + 0.5)); })},
      {"v_cvt_pk_u8_f32", lanewise([](F32 a, U32 at, U32 b) { return with_byte(a, at, b); })},
      {"v_pack_b32_f16", lanewise([](F16 a, F16 b) { return packed(bits_of(a), bits_of(b)); })},
      {"v_cvt_pkrtz_f16_f32",
       lanewise([](F32 a, F32 b) { return packed(half_towards_zero(a), half_towards_zero(b)); })},
      {"v_cvt_pknorm_i16_f32",
       lanewise([](F32 a, F32 b) { return packed(normalized<I16>(a), normalized<I16>(b)); })},
      {"v_cvt_pknorm_u16_f32",
       lanewise([](F32 a, F32 b) { return packed(normalized<U16>(a), normalized<U16>(b)); })},
      {"v_cvt_pk_u16_u32",
       lanewise([](U32 a, U32 b) { return packed(saturated<U16>(a), saturated<U16>(b)); })},
      {"v_cvt_pk_i16_i32", lanewise([](I32 a, I32 b) {
         return packed(bits_of(saturated<I16>(a)), bits_of(saturated<I16>(b)));
       })},
  });
}

}  // namespace amd_sim
