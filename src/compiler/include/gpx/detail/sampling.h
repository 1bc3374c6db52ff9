// Addressing and filtering, as in section 8.2 of the OpenCL 1.2 specification. A sampler is the
// bits of a `sampler_t`. The includer defines the same macros as for pixel.h.

#include "pixel.h"

enum {
  gpx_normalized = 0x01,
  gpx_edge = 0x02,
  gpx_repeat = 0x06,
  gpx_mirror = 0x08,
  gpx_address_mask = 0x0e,
  gpx_linear = 0x20
};

// The two pixels that a coordinate lies between along one axis, and the weight of the second.
typedef struct {
  int gpx_first;
  int gpx_second;
  float gpx_weight;
} gpx_span;

GPX_FUNCTION int gpx_address(unsigned sampler, int index, int size) {
  const unsigned mode = sampler & gpx_address_mask;
  if (mode == gpx_repeat) {
    return index < 0 ? index + size : index >= size ? index - size : index;
  }
  if (mode == gpx_edge || mode == gpx_mirror) {
    return index < 0 ? 0 : index >= size ? size - 1 : index;
  }
  return index;
}

GPX_FUNCTION gpx_span gpx_locate(unsigned sampler, float at, int size) {
  const unsigned mode = sampler & gpx_address_mask;
  if (mode == gpx_repeat) {
    at -= gpx_floor(at);
  } else if (mode == gpx_mirror) {
    at -= 2 * gpx_rint(at / 2);
    at = at < 0 ? -at : at;
  }
  at = (sampler & gpx_normalized) != 0 ? at * (float)size : at;
  at = (sampler & gpx_linear) != 0 ? at - 0.5f : at;
  // Clamp the coordinate: further out the result is the same, and the index would overflow.
  at = at > -2 ? (at < (float)size + 2 ? at : (float)size + 2) : -2;
  const float whole = gpx_floor(at);
  const gpx_span span = {gpx_address(sampler, (int)whole, size),
                         gpx_address(sampler, (int)whole + 1, size), at - whole};
  return span;
}

GPX_FUNCTION gpx_words gpx_sample_at_index(const GPX_GLOBAL gpx_image* image, int is_3d,
                                           unsigned sampler, int x, int y, int z) {
  return gpx_read_pixel(image, is_3d, gpx_address(sampler, x, image->gpx_size[0]),
                        gpx_address(sampler, y, image->gpx_size[1]),
                        gpx_address(sampler, z, image->gpx_size[2]));
}

GPX_FUNCTION gpx_words gpx_sample(const GPX_GLOBAL gpx_image* image, int is_3d, unsigned sampler,
                                  float x, float y, float z) {
  const gpx_span flat = {0, 0, 0};
  const gpx_span u = gpx_locate(sampler, x, image->gpx_size[0]);
  const gpx_span v = gpx_locate(sampler, y, image->gpx_size[1]);
  const gpx_span w = is_3d ? gpx_locate(sampler, z, image->gpx_size[2]) : flat;
  if ((sampler & gpx_linear) == 0 || image->gpx_type > gpx_float32) {
    return gpx_read_pixel(image, is_3d, u.gpx_first, v.gpx_first, w.gpx_first);
  }
  float sum[4] = {0, 0, 0, 0};
#pragma unroll 1
  for (int corner = 0; corner < (is_3d ? 8 : 4); ++corner) {
    const int right = corner & 1, below = corner & 2, behind = corner & 4;
    const gpx_words pixel =
        gpx_read_pixel(image, is_3d, right ? u.gpx_second : u.gpx_first,
                       below ? v.gpx_second : v.gpx_first, behind ? w.gpx_second : w.gpx_first);
    const float weight = (right ? u.gpx_weight : 1 - u.gpx_weight) *
                         (below ? v.gpx_weight : 1 - v.gpx_weight) *
                         (behind ? w.gpx_weight : 1 - w.gpx_weight);
#pragma unroll
    for (int lane = 0; lane < 4; ++lane) {
      sum[lane] += weight * gpx_float_of(pixel.gpx_word[lane]);
    }
  }
  const gpx_words color = {
      {gpx_bits_of(sum[0]), gpx_bits_of(sum[1]), gpx_bits_of(sum[2]), gpx_bits_of(sum[3])}};
  return color;
}
