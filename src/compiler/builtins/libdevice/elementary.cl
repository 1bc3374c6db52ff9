// The functions of one or two numbers whose bounds and special cases libdevice already keeps.

#define UNARY_IN(T, name, function) \
  T function(T);                    \
  UNARY(T, name, function(x))
#define BINARY_IN(T, name, function) \
  T function(T, T);                  \
  BINARY(T, name, function(x, y))
#define UNARY_BY_LIBDEVICE(name) \
  UNARY_IN(float, name, __nv_##name##f) UNARY_IN(double, name, __nv_##name)
#define BINARY_BY_LIBDEVICE(name) \
  BINARY_IN(float, name, __nv_##name##f) BINARY_IN(double, name, __nv_##name)

UNARY_BY_LIBDEVICE(acosh)
UNARY_BY_LIBDEVICE(asinh)
UNARY_BY_LIBDEVICE(atanh)
UNARY_BY_LIBDEVICE(cbrt)
UNARY_BY_LIBDEVICE(cosh)
UNARY_BY_LIBDEVICE(cospi)
UNARY_BY_LIBDEVICE(erf)
UNARY_BY_LIBDEVICE(erfc)
UNARY_BY_LIBDEVICE(expm1)
UNARY_BY_LIBDEVICE(lgamma)
UNARY_BY_LIBDEVICE(log1p)
UNARY_BY_LIBDEVICE(logb)
UNARY_BY_LIBDEVICE(sinh)
UNARY_BY_LIBDEVICE(sinpi)
UNARY_BY_LIBDEVICE(tanh)
UNARY_BY_LIBDEVICE(tgamma)
BINARY_BY_LIBDEVICE(fmod)
BINARY_BY_LIBDEVICE(hypot)
BINARY_BY_LIBDEVICE(remainder)

// gpx has faster ones for float.
UNARY_IN(double, acos, __nv_acos)
UNARY_IN(double, asin, __nv_asin)
UNARY_IN(double, atan, __nv_atan)
BINARY_IN(double, atan2, __nv_atan2)

// With unsafe maths OpenCL relaxes the bounds of these for float, to those of the GPU's
// instructions.
#define RELAXABLE(name)                                                                   \
  float __nv_##name##f(float);                                                            \
  UNARY(float, name, gpx_option(gpx_unsafe_maths) ? native_##name(x) : __nv_##name##f(x)) \
  UNARY_IN(double, name, __nv_##name)
RELAXABLE(cos)
RELAXABLE(sin)
RELAXABLE(tan)
RELAXABLE(exp)
RELAXABLE(exp2)
RELAXABLE(exp10)
RELAXABLE(log)
RELAXABLE(log2)
RELAXABLE(log10)

#define IN_HALF_TURNS(T, inverse_pi, sincospi) \
  UNARY(T, acospi, acos(x) * inverse_pi)       \
  UNARY(T, asinpi, asin(x) * inverse_pi)       \
  UNARY(T, atanpi, atan(x) * inverse_pi)       \
  BINARY(T, atan2pi, atan2(x, y) * inverse_pi) \
  void sincospi(T x, T* sine, T* cosine);      \
  BUILTIN T tanpi(T x) {                       \
    T sine, cosine;                            \
    sincospi(x, &sine, &cosine);               \
    return sine / cosine;                      \
  }                                            \
  VECTORS_1(T, tanpi, T)
IN_HALF_TURNS(float, M_1_PI_F, __nv_sincospif)
IN_HALF_TURNS(double, M_1_PI, __nv_sincospi)
