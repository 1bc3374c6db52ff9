// What a kernel knows of an image. This and the files that include it are written in what OpenCL C
// and HIP C++ have in common. The includer defines GPX_FUNCTION, GPX_GLOBAL, GPX_UNCHANGING and the
// gpx_ maths names.

// Mirrors ImageHeader in src/hal/image.hpp. Emulated pixels start 256 bytes after it.
typedef struct {
  unsigned long gpx_surface;
  int gpx_size[3];
  int gpx_unpacked_format[3];
  int gpx_format;
  int gpx_first_texel;
  unsigned long gpx_buffer;
  unsigned gpx_zeros[4];
  unsigned long gpx_textures[20];
} gpx_image;

// Mirrors gpx::ChannelType.
enum {
  gpx_unorm8,
  gpx_unorm16,
  gpx_snorm8,
  gpx_snorm16,
  gpx_float16,
  gpx_float32,
  gpx_uint8,
  gpx_uint16,
  gpx_uint32,
  gpx_int8,
  gpx_int16,
  gpx_int32
};

enum { gpx_1d, gpx_1d_buffer, gpx_1d_array, gpx_2d, gpx_2d_array, gpx_3d };

// The type of colour that the kernel reads or writes.
enum { gpx_floats, gpx_ints, gpx_uints };

// An image as one call sees it. The compiler knows all but the header and, at times, the format.
typedef struct {
  const GPX_GLOBAL gpx_image* gpx_header;
  int gpx_format;
  int gpx_kind;
  int gpx_color;
  // Set if the kernel may read a pixel that it wrote.
  int gpx_is_read_write;
} gpx_view;

// A pixel's bytes, or the bits of a colour's four lanes.
typedef struct __attribute__((aligned(16))) {
  unsigned gpx_word[4];
} gpx_words;

// A pixel's column, row and slice. An array's layer follows its last axis.
typedef struct {
  int gpx_index[3];
} gpx_place;

// Loops are unrolled, so that arrays stay in registers.
#define GPX_FOR(index, count) _Pragma("unroll") for (int index = 0; index < (count); ++index)

// These take apart what format_code in src/hal/image.hpp puts together.
GPX_FUNCTION int gpx_type_of(int format) {
  return format & 0xf;
}

GPX_FUNCTION int gpx_channels_of(int format) {
  return format >> 4 & 7;
}

GPX_FUNCTION int gpx_is_bgra(int format) {
  return (format & 0x80) != 0;
}

GPX_FUNCTION int gpx_pixel_bytes_of(int format) {
  return format >> 8 & 0xff;
}

GPX_FUNCTION int gpx_has_channel_bits(int format, int bits) {
  return (format & bits << 16) != 0;
}

GPX_FUNCTION int gpx_side(gpx_view view, int axis) {
  return GPX_UNCHANGING(gpx_image, view.gpx_header)->gpx_size[axis];
}

// The axes that a sampler addresses and filters, which leaves out an array's layer.
GPX_FUNCTION int gpx_sampled_axes(int kind) {
  return kind == gpx_3d ? 3 : kind >= gpx_2d ? 2 : 1;
}

GPX_FUNCTION int gpx_axes(int kind) {
  return gpx_sampled_axes(kind) + (kind == gpx_1d_array || kind == gpx_2d_array);
}
