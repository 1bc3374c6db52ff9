// What AMD's device libraries lack.

#include "src/compiler/builtins/common/overloads.h"

// The instruction takes the lane as an address in bytes.
BUILTIN uint sub_group_shuffle(uint x, uint lane) {
  return __builtin_amdgcn_ds_bpermute(lane * 4, x);
}

#include "src/compiler/builtins/common/sub_group_shuffles.cl"
