// What libclc lacks for NVIDIA's GPUs, gets wrong, or does more slowly than the hardware can.

#include "src/compiler/builtins/common/overloads.h"

// The families may come in any order.
#include "address_spaces.cl"
#include "async_copies.cl"
#include "atomics.cl"
#include "c11_atomics.cl"
#include "collectives.cl"
#include "common_functions.cl"
#include "conversions.cl"
#include "fences.cl"
#include "geometry.cl"
#include "half_loads.cl"
#include "half_maths.cl"
#include "half_relations.cl"
#include "hardware_maths.cl"
#include "integers.cl"
#include "inverse_sines.cl"
#include "media_ops.cl"
#include "src/compiler/builtins/common/sub_group_shuffles.cl"
#include "sub_groups.cl"
#include "vector_shuffles.cl"
