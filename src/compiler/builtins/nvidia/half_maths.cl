// The maths and common functions of half. Most round the float function's result.

#define UNARY_IN_FLOAT(name) UNARY(half, name, name((float)x))
#define BINARY_IN_FLOAT(name) BINARY(half, name, name((float)x, (float)y))

UNARY_IN_FLOAT(acos)
UNARY_IN_FLOAT(acosh)
UNARY_IN_FLOAT(acospi)
UNARY_IN_FLOAT(asin)
UNARY_IN_FLOAT(asinh)
UNARY_IN_FLOAT(asinpi)
UNARY_IN_FLOAT(atan)
UNARY_IN_FLOAT(atanh)
UNARY_IN_FLOAT(atanpi)
UNARY_IN_FLOAT(cbrt)
UNARY_IN_FLOAT(cos)
UNARY_IN_FLOAT(cosh)
UNARY_IN_FLOAT(cospi)
UNARY_IN_FLOAT(degrees)
UNARY_IN_FLOAT(erf)
UNARY_IN_FLOAT(erfc)
UNARY_IN_FLOAT(expm1)
UNARY_IN_FLOAT(lgamma)
UNARY_IN_FLOAT(log)
UNARY_IN_FLOAT(log10)
UNARY_IN_FLOAT(log1p)
UNARY_IN_FLOAT(log2)
UNARY_IN_FLOAT(logb)
UNARY_IN_FLOAT(radians)
UNARY_IN_FLOAT(round)
UNARY_IN_FLOAT(sign)
UNARY_IN_FLOAT(sin)
UNARY_IN_FLOAT(sinh)
UNARY_IN_FLOAT(sinpi)
UNARY_IN_FLOAT(tan)
UNARY_IN_FLOAT(tanh)
UNARY_IN_FLOAT(tanpi)
UNARY_IN_FLOAT(tgamma)
BINARY_IN_FLOAT(atan2)
BINARY_IN_FLOAT(atan2pi)
BINARY_IN_FLOAT(fdim)
BINARY_IN_FLOAT(fmod)
BINARY_IN_FLOAT(hypot)
BINARY_IN_FLOAT(maxmag)
BINARY_IN_FLOAT(minmag)
BINARY_IN_FLOAT(pow)
BINARY_IN_FLOAT(powr)
BINARY_IN_FLOAT(remainder)
BINARY_IN_FLOAT(step)

// No half is a denormal float, and these approximations have bits to spare.
UNARY(half, exp, native_exp((float)x))
UNARY(half, exp2, native_exp2((float)x))
UNARY(half, exp10, native_exp10((float)x))
UNARY(half, rsqrt, native_rsqrt((float)x))
UNARY(half, sqrt, __nvvm_sqrt_rn_ftz_f(x))

UNARY(half, ceil, __builtin_ceilf16(x))
UNARY(half, floor, __builtin_floorf16(x))
UNARY(half, rint, __builtin_rintf16(x))
UNARY(half, trunc, __builtin_truncf16(x))
UNARY(half, fabs, __builtin_fabsf16(x))
BINARY(half, copysign, as_half(bitselect(as_ushort(x), as_ushort(y), (ushort)0x8000)))
BINARY(half, fmax, __builtin_fmaxf16(x, y))
BINARY(half, fmin, __builtin_fminf16(x, y))
TERNARY(half, fma, __builtin_fmaf16(x, y, z))

// Written on whole vectors, so that the GPU works on two lanes at once.
#define HALF_ARITHMETIC(N, T)                   \
  BUILTIN T##N mad(T##N x, T##N y, T##N z) {    \
    return x * y + z;                           \
  }                                             \
  BUILTIN T##N mix(T##N x, T##N y, T##N part) { \
    return x + (y - x) * part;                  \
  }
EACH_WIDTH(HALF_ARITHMETIC, half)

#define HALF_FUNCTIONS_OF_SCALARS(N, T)      \
  BUILTIN T##N fmax(T##N x, T y) {           \
    return fmax(x, (T##N)y);                 \
  }                                          \
  BUILTIN T##N fmin(T##N x, T y) {           \
    return fmin(x, (T##N)y);                 \
  }                                          \
  BUILTIN T##N ldexp(T##N x, int n) {        \
    return ldexp(x, (int##N)n);              \
  }                                          \
  BUILTIN T##N mix(T##N x, T##N y, T part) { \
    return mix(x, y, (T##N)part);            \
  }                                          \
  BUILTIN T##N step(T edge, T##N x) {        \
    return step((T##N)edge, x);              \
  }
EACH_VECTOR_WIDTH(HALF_FUNCTIONS_OF_SCALARS, half)

#define IN_FLOAT_WITH_INT(name)      \
  BUILTIN half name(half x, int n) { \
    return name((float)x, n);        \
  }                                  \
  VECTORS_2(half, name, half, int)
IN_FLOAT_WITH_INT(ldexp)
IN_FLOAT_WITH_INT(pown)
IN_FLOAT_WITH_INT(rootn)

BUILTIN int ilogb(half x) {
  return ilogb((float)x);
}
VECTORS_1(int, ilogb, half)

BUILTIN half nan(ushort code) {
  return as_half((ushort)(code | 0x7e00));
}
VECTORS_1(half, nan, ushort)

HELPER half next_half(half x, half towards) {
  if (isunordered(x, towards)) {
    return NAN;
  }
  if (x == towards) {
    return towards;
  }
  if (x == 0) {
    return copysign(as_half((ushort)1), towards);
  }
  const bool moves_from_zero = (x < towards) == (x > 0);
  return as_half((ushort)(as_ushort(x) + (moves_from_zero ? 1 : -1)));
}
BINARY(half, nextafter, next_half(x, y))

#define IN_FLOAT_WITH_OUTPUT(name, Out, WideOut) \
  BUILTIN half name(half x, Out* out) {          \
    WideOut wide;                                \
    const float result = name((float)x, &wide);  \
    *out = wide;                                 \
    return result;                               \
  }                                              \
  WITH_OUTPUT(half, name, Out)
IN_FLOAT_WITH_OUTPUT(frexp, int, int)
IN_FLOAT_WITH_OUTPUT(lgamma_r, int, int)
IN_FLOAT_WITH_OUTPUT(modf, half, float)
IN_FLOAT_WITH_OUTPUT(sincos, half, float)

// Rounding to nearest could reach 1.
BUILTIN half fract(half x, half* whole) {
  float wide;
  const half result = fract((float)x, &wide);
  *whole = wide;
  return result == 1 ? 0x1.ffcp-1h : result;
}
WITH_OUTPUT(half, fract, half)

#define HALF_REMQUO(N, space)                                                           \
  BUILTIN half##N remquo(half##N x, half##N y, space int##N* quotient) {                \
    return convert_half##N(remquo(convert_float##N(x), convert_float##N(y), quotient)); \
  }
EACH_WIDTH(HALF_REMQUO, __global)
EACH_WIDTH(HALF_REMQUO, __local)
EACH_WIDTH(HALF_REMQUO, __generic)
