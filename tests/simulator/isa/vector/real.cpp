// Floating-point arithmetic of the vector ALU. Where the hardware approximates, as in v_rcp or
// v_exp, the result here is the nearest, which is within the error that AMD documents.
#include <cmath>
#include <numbers>

#include "operation.hpp"

namespace amd_sim {
namespace {

template <class T>
F64 wide(T value) {
  return static_cast<F64>(value);
}

// A double has enough digits that rounding twice does no harm to a half's sum.
template <class T>
T fused(T a, T b, T c) {
  if constexpr (sizeof(T) == 2) {
    return static_cast<T>(wide(a) * wide(b) + wide(c));
  } else {
    return std::fma(a, b, c);
  }
}

// The unfused form has no denormals, whatever the mode.
template <class T>
T unfused(T a, T b, T c) {
  const T product = flushed(static_cast<T>(wide(flushed(a)) * wide(flushed(b))));
  return flushed(static_cast<T>(wide(product) + wide(flushed(c))));
}

// Kernels run in IEEE mode, where a signalling NaN wins and a quiet one loses. -0 is below +0.
template <class T>
T extreme(T a, T b, bool greatest) {
  for (const T value : {a, b}) {
    if (is_nan(value) && (bits_of(value) & Format<T>::quiet) == 0) {
      return from_bits<T>(bits_of(value) | Format<T>::quiet);
    }
  }
  if (is_nan(a) || is_nan(b)) {
    return is_nan(a) ? b : a;
  }
  const bool a_is_less = wide(a) == wide(b) ? std::signbit(wide(a)) : wide(a) < wide(b);
  return a_is_less == greatest ? b : a;
}

template <class T>
T least(T a, T b) {
  return extreme(a, b, false);
}

template <class T>
T greatest(T a, T b) {
  return extreme(a, b, true);
}

template <class T>
T middle(T a, T b, T c) {
  if (is_nan(a) || is_nan(b) || is_nan(c)) {
    return least(least(a, b), c);
  }
  return greatest(least(a, b), least(greatest(a, b), c));
}

template <class T>
T fraction(T value) {
  const T below_one = from_bits<T>(bits_of(static_cast<T>(1)) - 1U);
  const auto rest = static_cast<T>(wide(value) - std::floor(wide(value)));
  return wide(rest) >= 1 ? below_one : rest;
}

F64 mantissa_of(F64 value) {
  int exponent = 0;
  return std::frexp(value, &exponent);
}

int exponent_of(F64 value) {
  return std::isfinite(value) && value != 0 ? std::ilogb(value) + 1 : 0;
}

// The angle is in turns.
F64 sine(F64 turns) {
  const F64 angle = std::remainder(turns, 1.0);
  return std::abs(angle) == 0.5 ? 0 : std::sin(2 * std::numbers::pi * angle);
}

F64 cosine(F64 turns) {
  return sine(0.25 - std::abs(std::remainder(turns, 1.0)));
}

// 53 bits of 2 / pi, from as far along as an angle of this size needs.
F64 two_over_pi_segment(F64 angle, U32 segment) {
  static constexpr std::array<U64, 19> digits = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
  const U32 exponent = field(bits_of(angle), 52, 11);
  const U32 shift = 53 * field(segment, 0, 5) + (exponent > 1077 ? exponent - 1077 : 0);
  U64 taken = 0;
  for (U32 at = shift; at < shift + 53; ++at) {
    taken = taken << 1 | U64{at < 64 * digits.size() && bit(digits[at / 64], 63 - at % 64)};
  }
  const int scale = (exponent >= 1968 ? 128 : 0) - 53 - static_cast<int>(shift);
  return std::ldexp(static_cast<F64>(taken), scale);
}

// An operation of one source that is worked out in double precision.
template <class T, class F>
VectorOperation rounded(F /*function*/) {
  return lanewise([](T a) { return static_cast<T>(F{}(wide(a))); });
}

// In single precision these have no denormals, whatever the mode.
template <class T, class F>
VectorOperation approximated(F function) {
  if constexpr (sizeof(T) == 4) {
    return lanewise([](T a) { return flushed(static_cast<T>(F{}(wide(flushed(a))))); });
  } else {
    return rounded<T>(function);
  }
}

template <class T>
void add_for_precision(VectorTable& table) {
  using Exponent = std::conditional_t<sizeof(T) == 2, I16, I32>;
  const auto add = [&](const std::string& name, VectorOperation operation) {
    table.emplace(name + "_f" + std::to_string(width_of<T>), operation);
  };
  add("v_add", lanewise([](T a, T b) { return static_cast<T>(a + b); }));
  add("v_mul", lanewise([](T a, T b) { return static_cast<T>(a * b); }));
  add("v_min", lanewise([](T a, T b) { return least(a, b); }));
  add("v_max", lanewise([](T a, T b) { return greatest(a, b); }));
  add("v_floor", rounded<T>([](F64 a) { return std::floor(a); }));
  add("v_ceil", rounded<T>([](F64 a) { return std::ceil(a); }));
  add("v_trunc", rounded<T>([](F64 a) { return std::trunc(a); }));
  add("v_rndne", rounded<T>([](F64 a) { return std::nearbyint(a); }));
  add("v_fract", lanewise([](T a) { return fraction(a); }));
  add("v_frexp_mant", rounded<T>([](F64 a) { return mantissa_of(a); }));
  add("v_frexp_exp_i" + std::to_string(width_of<Exponent>),
      lanewise([](T a) { return static_cast<Exponent>(exponent_of(wide(a))); }));
  add("v_ldexp", lanewise([](T a, Exponent n) { return static_cast<T>(std::ldexp(wide(a), n)); }));
  add("v_rcp", approximated<T>([](F64 a) { return 1 / a; }));
  add("v_sqrt", approximated<T>([](F64 a) { return std::sqrt(a); }));
  add("v_rsq", approximated<T>([](F64 a) { return 1 / std::sqrt(a); }));

  // The variants differ only in where their operands are encoded.
  const auto fma = lanewise([](T a, T b, T c) { return fused(a, b, c); });
  for (const char* name : {"v_fma", "v_fmac", "v_fmaak", "v_fmamk"}) {
    add(name, fma);
  }

  // Compilers divide by a fixed sequence, whose result is the nearest quotient. Its last step gets
  // both operands again and divides here, so the earlier steps need no scaling.
  add("v_div_scale", lanewise([](T a, T, T) { return WithCarry<T>{a, false}; }));
  add("v_div_fmas", fma);
  add("v_div_fixup", lanewise([](T, T below, T above) { return static_cast<T>(above / below); }));
}

// What halves and floats have, and doubles lack.
template <class T>
void add_for_narrow_precision(VectorTable& table) {
  const auto add = [&](const std::string& name, VectorOperation operation) {
    table.emplace(name + "_f" + std::to_string(width_of<T>), operation);
  };
  add("v_sub", lanewise([](T a, T b) { return static_cast<T>(a - b); }));
  add("v_subrev", lanewise([](T a, T b) { return static_cast<T>(b - a); }));
  add("v_min3", lanewise([](T a, T b, T c) { return least(least(a, b), c); }));
  add("v_max3", lanewise([](T a, T b, T c) { return greatest(greatest(a, b), c); }));
  add("v_med3", lanewise([](T a, T b, T c) { return middle(a, b, c); }));
  add("v_minmax", lanewise([](T a, T b, T c) { return greatest(least(a, b), c); }));
  add("v_maxmin", lanewise([](T a, T b, T c) { return least(greatest(a, b), c); }));
  add("v_exp", approximated<T>([](F64 a) { return std::exp2(a); }));
  add("v_log", approximated<T>([](F64 a) { return std::log2(a); }));
  add("v_sin", rounded<T>([](F64 a) { return sine(a); }));
  add("v_cos", rounded<T>([](F64 a) { return cosine(a); }));
  const auto mad = lanewise([](T a, T b, T c) { return unfused(a, b, c); });
  for (const char* name : {"v_mad", "v_mac", "v_madak", "v_madmk"}) {
    add(name, mad);
  }
}

F32 dot_of_halves(U32 a, U32 b, F32 sum) {
  const auto product = [&](unsigned first) {
    return wide(from_bits<F16>(a >> first)) * wide(from_bits<F16>(b >> first));
  };
  return flushed(static_cast<F32>(product(0) + product(16) + flushed(sum)));
}

}  // namespace

void add_real_operations(VectorTable& table) {
  add_for_precision<F16>(table);
  add_for_precision<F32>(table);
  add_for_precision<F64>(table);
  add_for_narrow_precision<F16>(table);
  add_for_narrow_precision<F32>(table);
  const auto dot = lanewise([](U32 a, U32 b, F32 c) { return dot_of_halves(a, b, c); });
  table.insert({
      {"v_rcp_iflag_f32", table.at("v_rcp_f32")},
      {"v_mul_legacy_f32", lanewise([](F32 a, F32 b) { return a == 0 || b == 0 ? 0 : a * b; })},
      {"v_trig_preop_f64", lanewise([](F64 a, U32 n) { return two_over_pi_segment(a, n); })},
      {"v_dot2_f32_f16", dot},
      {"v_dot2c_f32_f16", dot},
      {"v_dot2acc_f32_f16", dot},
  });
}

}  // namespace amd_sim
