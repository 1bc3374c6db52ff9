// The conversions that saturate or round, which the GPU does in one instruction and libclc in many,
// and all those of half.

// Defines convert_To##suffix for scalars and vectors.
#define SPLIT_CONVERSION(N, L, H, low, high, To, suffix, From)                       \
  BUILTIN To##N convert_##To##N##suffix(From##N x) {                                 \
    return (To##N)(convert_##To##L##suffix(x.low), convert_##To##H##suffix(x.high)); \
  }
#define CONVERSION(To, suffix, From, result) \
  BUILTIN To convert_##To##suffix(From x) {  \
    return result;                           \
  }                                          \
  EACH_SPLIT(SPLIT_CONVERSION, To, suffix, From)

// M(suffix, the function that rounds so, ...), for conversions to integers.
#define EACH_ROUNDING(M, ...) \
  M(, , __VA_ARGS__)          \
  M(_rtz, , __VA_ARGS__)      \
  M(_rte, rint, __VA_ARGS__)  \
  M(_rtp, ceil, __VA_ARGS__)  \
  M(_rtn, floor, __VA_ARGS__)

// clang's own built-ins for these take a `long long`, which has 128 bits in OpenCL C.
#define INTRINSIC(To, name, From, symbol) \
  To name(From) __asm__("llvm.nvvm." symbol) __attribute__((const));
#define DIRECTED_INTRINSICS(To, name, From)   \
  INTRINSIC(To, name##_rp, From, #name ".rp") \
  INTRINSIC(To, name##_rm, From, #name ".rm")
INTRINSIC(long, f2ll_rz_ftz, float, "f2ll.rz.ftz")
INTRINSIC(ulong, f2ull_rz_ftz, float, "f2ull.rz.ftz")
INTRINSIC(long, d2ll_rn, double, "d2ll.rn")
INTRINSIC(ulong, d2ull_rn, double, "d2ull.rn")
DIRECTED_INTRINSICS(float, ll2f, long)
DIRECTED_INTRINSICS(float, ull2f, ulong)
DIRECTED_INTRINSICS(double, ll2d, long)
DIRECTED_INTRINSICS(double, ull2d, ulong)

// These round towards zero and saturate. LLVM takes the plain `rz` forms for C's casts, which are
// undefined out of range. Only the first two instructions give 0 for a NaN.
HELPER int saturated_int(float x) {
  return __nvvm_f2i_rz_ftz(x);
}
HELPER uint saturated_uint(float x) {
  return __nvvm_f2ui_rz_ftz(x);
}
#define SATURATED(To, From, instruction) \
  HELPER To saturated_##To(From x) {     \
    return isnan(x) ? 0 : instruction;   \
  }
SATURATED(long, float, f2ll_rz_ftz(x))
SATURATED(ulong, float, f2ull_rz_ftz(x))
SATURATED(int, double, __nvvm_d2i_rn(trunc(x)))
SATURATED(uint, double, __nvvm_d2ui_rn(trunc(x)))
SATURATED(long, double, d2ll_rn(trunc(x)))
SATURATED(ulong, double, d2ull_rn(trunc(x)))

// ptxas folds the rounding into the conversion.
#define TO_INTEGER(suffix, round, To, Wide)                                            \
  CONVERSION(To, _sat##suffix, float, convert_##To##_sat(saturated_##Wide(round(x))))  \
  CONVERSION(To, _sat##suffix, double, convert_##To##_sat(saturated_##Wide(round(x)))) \
  CONVERSION(To, _sat##suffix, half, convert_##To##_sat##suffix((float)x))             \
  CONVERSION(To, suffix, half, (To)round(x))
EACH_ROUNDING(TO_INTEGER, char, int)
EACH_ROUNDING(TO_INTEGER, uchar, uint)
EACH_ROUNDING(TO_INTEGER, short, int)
EACH_ROUNDING(TO_INTEGER, ushort, uint)
EACH_ROUNDING(TO_INTEGER, int, int)
EACH_ROUNDING(TO_INTEGER, uint, uint)
EACH_ROUNDING(TO_INTEGER, long, long)
EACH_ROUNDING(TO_INTEGER, ulong, ulong)

#define DIRECTED(To, From, instruction, towards_zero) \
  CONVERSION(To, _rtz, From, towards_zero)            \
  CONVERSION(To, _rtp, From, instruction##_rp(x))     \
  CONVERSION(To, _rtn, From, instruction##_rm(x))
DIRECTED(float, double, __nvvm_d2f, __nvvm_d2f_rz(x))

// LLVM takes the `rz` forms of these for C's casts too, which round to nearest.
#define FROM_INTEGER(To, From, instruction) \
  DIRECTED(To, From, instruction, x > 0 ? instruction##_rm(x) : instruction##_rp(x))
FROM_INTEGER(float, int, __nvvm_i2f)
FROM_INTEGER(float, uint, __nvvm_ui2f)
FROM_INTEGER(float, long, ll2f)
FROM_INTEGER(float, ulong, ull2f)
FROM_INTEGER(double, long, ll2d)
FROM_INTEGER(double, ulong, ull2d)

#define TO_HALF_DIRECTED(mode, From, ptx_type, constraint)                           \
  HELPER half to_half_##mode(From x) {                                               \
    ushort bits;                                                                     \
    __asm__("cvt." #mode ".f16." #ptx_type " %0, %1;" : "=h"(bits) : constraint(x)); \
    return as_half(bits);                                                            \
  }
#define TO_HALF(From, ptx_type, constraint)        \
  TO_HALF_DIRECTED(rz, From, ptx_type, constraint) \
  TO_HALF_DIRECTED(rp, From, ptx_type, constraint) \
  TO_HALF_DIRECTED(rm, From, ptx_type, constraint) \
  DIRECTED(half, From, to_half, to_half_rz(x))     \
  CONVERSION(half, , From, (half)x)                \
  CONVERSION(half, _rte, From, (half)x)
TO_HALF(float, f32, "f")
TO_HALF(double, f64, "d")

// An integer that a float cannot hold is beyond the largest half, so it is not rounded twice.
#define INTEGER_TO_HALF(suffix, round, From) \
  CONVERSION(half, suffix, From, convert_half##suffix((float)x))
#define INTEGERS_TO_HALF(From, U) EACH_ROUNDING(INTEGER_TO_HALF, From)
EACH_INTEGER(INTEGERS_TO_HALF)

#define FROM_HALF(suffix, round, To) CONVERSION(To, suffix, half, x)
EACH_ROUNDING(FROM_HALF, half)
EACH_ROUNDING(FROM_HALF, float)
EACH_ROUNDING(FROM_HALF, double)
