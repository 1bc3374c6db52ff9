// pow, pown, powr and rootn.

float __nv_powf(float x, float y);
double __nv_pow(double x, double y);

// The relaxed bounds still ask for the right sign where x is negative.
HELPER float any_power(float x, float y) {
  if (!gpx_option(gpx_unsafe_maths)) {
    return __nv_powf(x, y);
  }
  const float magnitude = native_powr(y == 0 ? 1 : fabs(x), y);
  const bool is_odd = fabs(y - 2 * rint(y * 0.5f)) == 1;
  return is_odd ? copysign(magnitude, x) : magnitude;
}

HELPER double any_power(double x, double y) {
  return __nv_pow(x, y);
}

HELPER double whole_power(double x, int n) {
  return any_power(x, n);
}

// A float holds 24 bits of n. The rest matter only to the sign, and to an x that is very near 1.
HELPER float whole_power(float x, int n) {
  const int rest = abs(n) < 1 << 24 ? 0 : n % 256;
  const float power = any_power(x, n - rest);
  if (rest == 0) {
    return power;
  }
  const float excess = fabs(x) - 1;
  const float magnitude = fabs(excess) < 0x1p-16f ? power * mad(excess, rest, 1) : power;
  return rest % 2 != 0 ? copysign(magnitude, x) : magnitude;
}

// Multiplying loses less than one ULP for each step of the exponent, of the 16 that are allowed.
#define POWERS(T)                                                                               \
  HELPER T power_below_16(T x, int n) {                                                         \
    const T square = x * x;                                                                     \
    const T fourth = square * square;                                                           \
    return ((n & 1) != 0 ? x : 1) * ((n & 2) != 0 ? square : 1) * ((n & 4) != 0 ? fourth : 1) * \
           ((n & 8) != 0 ? fourth * fourth : 1);                                                \
  }                                                                                             \
  BUILTIN T pown(T x, int n) {                                                                  \
    return (uint)n < 16 ? power_below_16(x, n) : whole_power(x, n);                             \
  }                                                                                             \
  VECTORS_2(T, pown, T, int)                                                                    \
                                                                                                \
  BUILTIN T pow(T x, T y) {                                                                     \
    if (__builtin_constant_p(y) && y >= 0 && y < 16 && y == (int)y) {                           \
      return power_below_16(x, y);                                                              \
    }                                                                                           \
    return any_power(x, y);                                                                     \
  }                                                                                             \
  VECTORS_2(T, pow, T, T)                                                                       \
                                                                                                \
  BUILTIN T powr(T x, T y) {                                                                    \
    const bool is_undefined =                                                                   \
        !(x >= 0) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));      \
    return is_undefined && !gpx_option(gpx_finite_maths) ? NAN : pow(fabs(x), y);               \
  }                                                                                             \
  VECTORS_2(T, powr, T, T)
POWERS(float)
POWERS(double)

// The logarithm of x magnifies the error of 1 / n, so that error is taken out again.
#define ROOT(T)                                                           \
  BUILTIN T rootn(T x, int n) {                                           \
    const T exponent = (T)1 / n;                                          \
    const T error = fma(-exponent, (T)n, (T)1) * exponent;                \
    T root = any_power(fabs(x), exponent);                                \
    if (root != 0 && isfinite(root)) {                                    \
      root = fma(root, error * log(fabs(x)), root);                       \
    }                                                                     \
    return n % 2 != 0 ? copysign(root, x) : n == 0 || x < 0 ? NAN : root; \
  }                                                                       \
  VECTORS_2(T, rootn, T, int)
ROOT(float)
ROOT(double)
