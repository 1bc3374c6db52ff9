// Converts between a pixel's bytes and a colour, by OpenCL's rules. Every branch depends on the
// format alone, so it is uniform, and vanishes where the format is a constant.

#include "image_header.h"

// An array of up to this many pixels passes through each branch once.
enum { gpx_most_pixels = 4 };
#define GPX_FOR_PIXELS(pixel, count) GPX_FOR(pixel, gpx_most_pixels) if (pixel < (count))
#define GPX_MAP_LANES(pixels, count, value)               \
  GPX_FOR_PIXELS(pixel, count) {                          \
    const gpx_words old = (pixels)[pixel];                \
    GPX_FOR(lane, 4) {                                    \
      (pixels)[pixel].gpx_word[lane] = (unsigned)(value); \
    }                                                     \
  }

GPX_FUNCTION unsigned gpx_narrow_channel(gpx_words pixel, int bits, int lane) {
  return pixel.gpx_word[lane * bits / 32] >> (lane * bits % 32) & ((1u << bits) - 1);
}

GPX_FUNCTION int gpx_with_sign(unsigned channel, int bits) {
  return (int)(channel << (32 - bits)) >> (32 - bits);
}

GPX_FUNCTION int gpx_clamp(int value, int least, int most) {
  const int lowered = value > most ? most : value;
  return lowered < least ? least : lowered;
}

// The stored integer that stands for 1.
GPX_FUNCTION float gpx_norm_of(int type) {
  return type == gpx_unorm8    ? 255.0f
         : type == gpx_unorm16 ? 65535.0f
         : type == gpx_snorm8  ? 127.0f
                               : 32767.0f;
}

// Gives each channel a lane. Normalised channels are not yet scaled, since a filter need scale only
// its sum.
GPX_FUNCTION void gpx_unpack(gpx_view view, gpx_words* pixels, int count) {
  const int type = gpx_type_of(view.gpx_format);
  if (gpx_has_channel_bits(view.gpx_format, 32)) {
    return;
  }
  const int bits = gpx_has_channel_bits(view.gpx_format, 8) ? 8 : 16;
  if (bits == 8) {
    GPX_MAP_LANES(pixels, count, gpx_narrow_channel(old, 8, lane))
  } else {
    GPX_MAP_LANES(pixels, count, gpx_narrow_channel(old, 16, lane))
  }
  if (view.gpx_color == gpx_ints) {
    GPX_MAP_LANES(pixels, count, gpx_with_sign(old.gpx_word[lane], bits))
  } else if (view.gpx_color == gpx_uints) {
    return;
  } else if (type <= gpx_unorm16) {
    GPX_MAP_LANES(pixels, count, gpx_bits_of((float)old.gpx_word[lane]))
  } else if (type == gpx_float16) {
    GPX_MAP_LANES(pixels, count, gpx_bits_of(gpx_half_to_float(old.gpx_word[lane])))
  } else {
    const float least = -gpx_norm_of(type);
    GPX_MAP_LANES(pixels, count,
                  gpx_bits_of(gpx_fmax((float)gpx_with_sign(old.gpx_word[lane], bits), least)))
  }
}

GPX_FUNCTION gpx_words gpx_swap_if_bgra(int format, gpx_words color) {
  const gpx_words swapped = {
      {gpx_is_bgra(format) ? color.gpx_word[2] : color.gpx_word[0], color.gpx_word[1],
       gpx_is_bgra(format) ? color.gpx_word[0] : color.gpx_word[2], color.gpx_word[3]}};
  return swapped;
}

// Puts the channels in the order RGBA, with an alpha of 1 if the format has none.
GPX_FUNCTION gpx_words gpx_to_rgba(gpx_view view, gpx_words color) {
  const unsigned one = view.gpx_color == gpx_floats ? gpx_bits_of(1.0f) : 1;
  color.gpx_word[3] = gpx_channels_of(view.gpx_format) == 4 ? color.gpx_word[3] : one;
  return gpx_swap_if_bgra(view.gpx_format, color);
}

// Turns what gpx_unpack gave into the colour that the kernel sees.
GPX_FUNCTION gpx_words gpx_finish(gpx_view view, gpx_words color) {
  const int type = gpx_type_of(view.gpx_format);
  if (view.gpx_color == gpx_floats && type <= gpx_snorm16) {
    // Each of these times its norm rounds to exactly 1.
    const float step = type == gpx_unorm8    ? 1 / 255.0f
                       : type == gpx_unorm16 ? 1 / 65535.0f
                       : type == gpx_snorm8  ? 1 / 127.0f
                                             : 1 / 32767.0f;
    GPX_MAP_LANES(&color, 1, gpx_bits_of(gpx_float_of(old.gpx_word[lane]) * step))
  }
  return gpx_to_rgba(view, color);
}

// Adding this number leaves the nearest integer in the low bits, with no slow conversion.
GPX_FUNCTION unsigned gpx_quantise(unsigned lane, float least, float norm) {
  return gpx_bits_of(gpx_fmin(gpx_fmax(gpx_float_of(lane), least), 1.0f) * norm + 0x1.8p23f);
}

GPX_FUNCTION unsigned gpx_zero_if_nan(unsigned lane) {
  return (lane & 0x7fffffff) > 0x7f800000 ? 0 : lane;
}

// Rounds and saturates each lane to `bits`, but leaves the bits above those undefined.
GPX_FUNCTION gpx_words gpx_narrow(gpx_view view, gpx_words color, int bits) {
  const int type = gpx_type_of(view.gpx_format);
  const unsigned mask = (1u << bits) - 1;
  const int most = (int)(mask >> 1);
  if (view.gpx_color == gpx_ints) {
    GPX_MAP_LANES(&color, 1, gpx_clamp((int)old.gpx_word[lane], -most - 1, most))
  } else if (view.gpx_color == gpx_uints) {
    GPX_MAP_LANES(&color, 1, old.gpx_word[lane] < mask ? old.gpx_word[lane] : mask)
  } else if (type <= gpx_unorm16) {
    GPX_MAP_LANES(&color, 1, gpx_quantise(old.gpx_word[lane], 0, (float)mask))
  } else if (bits == 16 && type == gpx_float16) {
    GPX_MAP_LANES(&color, 1, gpx_float_to_half(gpx_float_of(old.gpx_word[lane])))
  } else {
    GPX_MAP_LANES(&color, 1, gpx_quantise(gpx_zero_if_nan(old.gpx_word[lane]), -1, (float)most))
  }
  return color;
}

GPX_FUNCTION unsigned gpx_join(unsigned low, unsigned high, int bits) {
  return (low & ((1u << bits) - 1)) | high << bits;
}

// What lies beyond the pixel's own bytes is left undefined.
GPX_FUNCTION gpx_words gpx_pack(gpx_view view, gpx_words color) {
  const unsigned* lanes = color.gpx_word;
  if (gpx_has_channel_bits(view.gpx_format, 8)) {
    color = gpx_narrow(view, gpx_swap_if_bgra(view.gpx_format, color), 8);
    color.gpx_word[0] =
        gpx_join(gpx_join(lanes[0], lanes[1], 8), gpx_join(lanes[2], lanes[3], 8), 16);
  } else if (gpx_has_channel_bits(view.gpx_format, 16)) {
    color = gpx_narrow(view, color, 16);
    color.gpx_word[0] = gpx_join(lanes[0], lanes[1], 16);
    color.gpx_word[1] = gpx_join(lanes[2], lanes[3], 16);
  }
  return color;
}
