// The library's fill of a native 2D image. Each work-item writes ROWS pixels of one column.

#define ROWS 4

#define FILL(name, Color, write)                                                               \
  __kernel void name(__write_only image2d_t image, int4 box, Color color) {                    \
    const int x = box.x + (int)get_global_id(0);                                               \
    const int y = box.y + (int)(get_group_id(1) * get_local_size(1) * ROWS + get_local_id(1)); \
    _Pragma("unroll") for (int row = 0; row < ROWS; ++row) {                                   \
      const int2 at = (int2)(x, y + row * (int)get_local_size(1));                             \
      if (at.x < box.z && at.y < box.w) {                                                      \
        write(image, at, color);                                                               \
      }                                                                                        \
    }                                                                                          \
  }

FILL(fill_float, float4, write_imagef)
FILL(fill_uint, uint4, write_imageui)
FILL(fill_int, int4, write_imagei)
