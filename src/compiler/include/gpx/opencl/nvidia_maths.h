// The native_ functions on which libclc crashes the compiler, as the GPU's own approximations.

#define GPX_NATIVE(name, expression)          \
  GPX_OVERLOAD float name(float x) {          \
    return expression;                        \
  }                                           \
  GPX_OVERLOAD float2 name(float2 x) {        \
    return (float2)(name(x.lo), name(x.hi));  \
  }                                           \
  GPX_OVERLOAD float3 name(float3 x) {        \
    return (float3)(name(x.s01), name(x.s2)); \
  }                                           \
  GPX_OVERLOAD float4 name(float4 x) {        \
    return (float4)(name(x.lo), name(x.hi));  \
  }                                           \
  GPX_OVERLOAD float8 name(float8 x) {        \
    return (float8)(name(x.lo), name(x.hi));  \
  }                                           \
  GPX_OVERLOAD float16 name(float16 x) {      \
    return (float16)(name(x.lo), name(x.hi)); \
  }

GPX_NATIVE(gpx_native_sin, __nvvm_sin_approx_f(x))
#define native_sin gpx_native_sin
GPX_NATIVE(gpx_native_cos, __nvvm_cos_approx_f(x))
#define native_cos gpx_native_cos
GPX_NATIVE(gpx_native_tan, __nvvm_sin_approx_f(x) / __nvvm_cos_approx_f(x))
#define native_tan gpx_native_tan
GPX_NATIVE(gpx_native_exp2, __nvvm_ex2_approx_f(x))
#define native_exp2 gpx_native_exp2
GPX_NATIVE(gpx_native_exp, __nvvm_ex2_approx_f(x* M_LOG2E_F))
#define native_exp gpx_native_exp
GPX_NATIVE(gpx_native_exp10, __nvvm_ex2_approx_f(x*(M_LN10_F* M_LOG2E_F)))
#define native_exp10 gpx_native_exp10
GPX_NATIVE(gpx_native_log2, __nvvm_lg2_approx_f(x))
#define native_log2 gpx_native_log2
GPX_NATIVE(gpx_native_log, __nvvm_lg2_approx_f(x) * M_LN2_F)
#define native_log gpx_native_log
GPX_NATIVE(gpx_native_log10, __nvvm_lg2_approx_f(x) * (M_LN2_F * M_LOG10E_F))
#define native_log10 gpx_native_log10
#define native_powr(x, y) gpx_native_exp2(gpx_native_log2(x) * (y))
