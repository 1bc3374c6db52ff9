// The maths functions that are one or two of the GPU's instructions, most of them approximations.

// OpenCL allows sqrt 3 ULP and rsqrt 2, which these instructions keep.
HELPER float square_root(float x) {
  if (gpx_option(gpx_exact_divide_and_sqrt)) {
    return gpx_option(gpx_denormals_are_zero) ? __nvvm_sqrt_rn_ftz_f(x) : __nvvm_sqrt_rn_f(x);
  }
  return gpx_option(gpx_denormals_are_zero) ? __nvvm_sqrt_approx_ftz_f(x) : __nvvm_sqrt_approx_f(x);
}

UNARY(float, sqrt, square_root(x))
UNARY(double, sqrt, __builtin_sqrt(x))
UNARY(float, rsqrt,
      gpx_option(gpx_denormals_are_zero) ? __nvvm_rsqrt_approx_ftz_f(x) : __nvvm_rsqrt_approx_f(x))
UNARY(double, rsqrt, __nvvm_rsqrt_approx_d(x))

// The native_ and half_ functions may flush denormals, which saves three instructions in four.
UNARY(float, native_sqrt, __nvvm_sqrt_approx_ftz_f(x))
UNARY(float, native_rsqrt, __nvvm_rsqrt_approx_ftz_f(x))
UNARY(float, native_recip, __nvvm_rcp_approx_ftz_f(x))
BINARY(float, native_divide, (x * native_recip(y)))
UNARY(float, native_sin, __nvvm_sin_approx_ftz_f(x))
UNARY(float, native_cos, __nvvm_cos_approx_ftz_f(x))
UNARY(float, native_tan, native_divide(native_sin(x), native_cos(x)))
UNARY(float, native_exp2, __nvvm_ex2_approx_ftz_f(x))
UNARY(float, native_exp, native_exp2((x * M_LOG2E_F)))
UNARY(float, native_exp10, native_exp2((x * (float)(M_LN10 / M_LN2))))
UNARY(float, native_log2, __nvvm_lg2_approx_ftz_f(x))
UNARY(float, native_log, native_log2(x) * M_LN2_F)
UNARY(float, native_log10, native_log2(x) * (float)(M_LN2 / M_LN10))
BINARY(float, native_powr, native_exp2(native_log2(x) * y))

// The half_ functions must keep 8,192 ULP. The instruction's error is absolute, and so too large
// for a logarithm near zero, where two terms of the series are enough.
HELPER float rough_log2(float x) {
  const float excess = x - 1;
  const float series = excess * mad(excess, -M_LOG2E_F / 2, M_LOG2E_F);
  const float approximation = native_log2(x);
  return fabs(excess) < 0x1p-6f && !gpx_option(gpx_unsafe_maths) ? series : approximation;
}

UNARY(float, half_sqrt, native_sqrt(x))
UNARY(float, half_rsqrt, native_rsqrt(x))
UNARY(float, half_recip, native_recip(x))
BINARY(float, half_divide, x / y)
UNARY(float, half_exp, native_exp(x))
UNARY(float, half_exp2, native_exp2(x))
UNARY(float, half_exp10, native_exp10(x))
UNARY(float, half_log2, rough_log2(x))
UNARY(float, half_log, rough_log2(x) * M_LN2_F)
UNARY(float, half_log10, rough_log2(x) * (float)(M_LN2 / M_LN10))
UNARY(float, half_sin, sin(x))
UNARY(float, half_cos, cos(x))
UNARY(float, half_tan, tan(x))
BINARY(float, half_powr, powr(x, y))

// Rounded towards zero, the sum cannot carry a number just below a half up to the next whole one.
UNARY(float, round, trunc(__nvvm_add_rz_f(x, copysign(0.5f, x))))
UNARY(double, round, trunc(__nvvm_add_rz_d(x, copysign(0.5, x))))
