// A sub-group is a warp. The last one of a work-group may have fewer lanes.
#pragma once

#define WARP_SIZE 32u

// The instructions that take a mask do not wait for lanes that were never started.
#define WHOLE_WARP 0xffffffffu

HELPER uint items_in_group(void) {
  return (uint)get_local_size(0) * (uint)get_local_size(1) * (uint)get_local_size(2);
}

HELPER uint index_in_group(uint x, uint y, uint z) {
  return (z * (uint)get_local_size(1) + y) * (uint)get_local_size(0) + x;
}
