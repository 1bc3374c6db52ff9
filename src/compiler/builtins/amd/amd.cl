// What AMD's device libraries lack, or get plainly wrong.

#include "src/compiler/builtins/common/overloads.h"

// The instruction takes the lane as an address in bytes.
BUILTIN uint sub_group_shuffle(uint x, uint lane) {
  return __builtin_amdgcn_ds_bpermute(lane * 4, x);
}

#include "src/compiler/builtins/common/sub_group_shuffles.cl"

// ROCm 5 divides the angle by 2 pi twice.
UNARY(float, native_tan, native_divide(native_sin(x), native_cos(x)))

// In ROCm 5.2 the sine of every finite half is a NaN.
BUILTIN half sin(half x) {
  half cosine;
  return sincos(x, &cosine);
}
VECTORS_1(half, sin, half)
