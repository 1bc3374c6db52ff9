// Addressing and filtering, as in section 8.2 of the OpenCL 1.2 specification. A sampler is the
// bits of a `sampler_t`. No sampler and no coordinate leads to an access outside the image.

#include "pixel.h"

enum {
  gpx_normalized = 0x01,
  gpx_edge = 0x02,
  gpx_border = 0x04,
  gpx_repeat = 0x06,
  gpx_mirror = 0x08,
  gpx_address_mask = 0x0e,
  gpx_linear = 0x20
};

typedef struct {
  float gpx_coordinate[3];
} gpx_point;

// The two pixels that a coordinate lies between along one axis, and the weight of the second.
typedef struct {
  int gpx_first;
  int gpx_second;
  float gpx_weight;
} gpx_span;

GPX_FUNCTION int gpx_has_border(unsigned sampler) {
  return (sampler & gpx_address_mask) == gpx_border;
}

GPX_FUNCTION float gpx_clamp_float(float value, float least, float most) {
  return gpx_fmin(gpx_fmax(value, least), most);
}

GPX_FUNCTION int gpx_layer_at(float at, int layers) {
  return (int)gpx_rint(gpx_clamp_float(at, 0, (float)(layers - 1)));
}

GPX_FUNCTION float gpx_in_pixels(unsigned sampler, float at, int size) {
  const unsigned mode = sampler & gpx_address_mask;
  if (mode == gpx_repeat) {
    at -= gpx_floor(at);
  } else if (mode == gpx_mirror) {
    at = gpx_float_of(gpx_bits_of(at - 2 * gpx_rint(at * 0.5f)) & 0x7fffffff);
  }
  return (sampler & gpx_normalized) != 0 ? at * (float)size : at;
}

// Here and below, a coordinate is clamped where the result no longer changes, lest it overflow.
GPX_FUNCTION int gpx_nearest(unsigned sampler, float at, int size) {
  at = gpx_in_pixels(sampler, at, size);
  if (gpx_has_border(sampler)) {
    return (int)gpx_floor(gpx_clamp_float(at, -1, (float)size));
  }
  if ((sampler & gpx_address_mask) == gpx_repeat) {
    at = at < (float)size ? at : 0;
  }
  return (int)gpx_clamp_float(at, 0, (float)(size - 1));
}

GPX_FUNCTION gpx_span gpx_span_at(unsigned sampler, float at, int size) {
  const int repeats = (sampler & gpx_address_mask) == gpx_repeat;
  const int has_border = gpx_has_border(sampler);
  at = gpx_clamp_float(gpx_in_pixels(sampler, at, size) - 0.5f, -1,
                       (float)(has_border | repeats ? size : size - 1));
  const float whole = gpx_floor(at);
  gpx_span span = {(int)whole, (int)whole + 1, at - whole};
  if (repeats) {
    span.gpx_first = (unsigned)span.gpx_first < (unsigned)size ? span.gpx_first : size - 1;
    span.gpx_second = span.gpx_second < size ? span.gpx_second : 0;
  } else if (!has_border) {
    span.gpx_first = span.gpx_first > 0 ? span.gpx_first : 0;
    span.gpx_second = span.gpx_second < size - 1 ? span.gpx_second : size - 1;
  }
  return span;
}

// Blends the two or four pixels around a point of one slice or layer, given in `at`. Adds `share`
// of that to `sum`.
GPX_FUNCTION void gpx_add_slice(gpx_view view, unsigned sampler, gpx_span u, gpx_span v,
                                gpx_place at, float share, float* sum) {
  const int count = gpx_sampled_axes(view.gpx_kind) == 1 ? 2 : 4;
  gpx_place places[gpx_most_pixels];
  GPX_FOR_PIXELS(pixel, count) {
    places[pixel] = at;
    places[pixel].gpx_index[0] = pixel % 2 != 0 ? u.gpx_second : u.gpx_first;
    if (count == 4) {
      places[pixel].gpx_index[1] = pixel >= 2 ? v.gpx_second : v.gpx_first;
    }
  }
  gpx_words pixels[gpx_most_pixels];
  gpx_load_bytes(view, places, count, !gpx_has_border(sampler), pixels);
  gpx_unpack(view, pixels, count);
  GPX_FOR_PIXELS(pixel, count) {
    const float row = count == 2 ? share : share * (pixel >= 2 ? v.gpx_weight : 1 - v.gpx_weight);
    const float weight = row * (pixel % 2 != 0 ? u.gpx_weight : 1 - u.gpx_weight);
    GPX_FOR(lane, 4) {
      sum[lane] += weight * gpx_float_of(pixels[pixel].gpx_word[lane]);
    }
  }
}

GPX_FUNCTION gpx_words gpx_filter(gpx_view view, unsigned sampler, gpx_point at, gpx_place layer) {
  const gpx_span u = gpx_span_at(sampler, at.gpx_coordinate[0], gpx_side(view, 0));
  const gpx_span v = gpx_span_at(sampler, at.gpx_coordinate[1], gpx_side(view, 1));
  float sum[4] = {0, 0, 0, 0};
  if (view.gpx_kind == gpx_3d) {
    const gpx_span w = gpx_span_at(sampler, at.gpx_coordinate[2], gpx_side(view, 2));
    const gpx_place front = {{0, 0, w.gpx_first}}, back = {{0, 0, w.gpx_second}};
    gpx_add_slice(view, sampler, u, v, front, 1 - w.gpx_weight, sum);
    gpx_add_slice(view, sampler, u, v, back, w.gpx_weight, sum);
  } else {
    gpx_add_slice(view, sampler, u, v, layer, 1, sum);
  }
  gpx_words color;
  GPX_FOR(lane, 4) {
    // The compiler cannot tell that a sum of weighted zeros is zero.
    color.gpx_word[lane] = lane < gpx_channels_of(view.gpx_format) ? gpx_bits_of(sum[lane]) : 0;
  }
  return gpx_finish(view, color);
}

GPX_FUNCTION gpx_words gpx_sample(gpx_view view, unsigned sampler, gpx_point at) {
  const int sampled = gpx_sampled_axes(view.gpx_kind);
  gpx_place place = {{0, 0, 0}};
  GPX_FOR(axis, 3) {
    if (axis >= sampled && axis < gpx_axes(view.gpx_kind)) {
      place.gpx_index[axis] = gpx_layer_at(at.gpx_coordinate[axis], gpx_side(view, axis));
    }
  }
  if (view.gpx_color == gpx_floats && (sampler & gpx_linear) != 0) {
    return gpx_filter(view, sampler, at, place);
  }
  GPX_FOR(axis, 3) {
    if (axis < sampled) {
      place.gpx_index[axis] = gpx_nearest(sampler, at.gpx_coordinate[axis], gpx_side(view, axis));
    }
  }
  return gpx_read_pixel(view, place, !gpx_has_border(sampler));
}

// With integer coordinates, OpenCL defines only the border and the edge.
GPX_FUNCTION gpx_words gpx_sample_at_index(gpx_view view, unsigned sampler, gpx_place at) {
  GPX_FOR(axis, 3) {
    if (axis >= gpx_sampled_axes(view.gpx_kind) || !gpx_has_border(sampler)) {
      at.gpx_index[axis] = gpx_clamp(at.gpx_index[axis], 0, gpx_side(view, axis) - 1);
    }
  }
  return gpx_read_pixel(view, at, !gpx_has_border(sampler));
}
