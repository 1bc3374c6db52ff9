// OpenCL C's image functions, for each kind of image and type of colour. The includer defines:
//   GPX_BUILTIN, GPX_NAME(name)   the attributes and the name of a function;
//   GPX_IMAGE(access, type)       the type of an image parameter;
//   GPX_HEADER_OF(image), GPX_FORMAT_OF(header), GPX_SAMPLER, GPX_BITS_OF(sampler);
//   GPX_FETCH, GPX_SAMPLE and GPX_SAMPLE_AT_INDEX, which read an image that is read-only.

#define GPX_OVERLOAD static inline __attribute__((always_inline, overloadable))

#define GPX_COORDINATES(result, name, scalar)    \
  GPX_OVERLOAD result name(scalar##4 at) {       \
    const result widened = {{at.x, at.y, at.z}}; \
    return widened;                              \
  }                                              \
  GPX_OVERLOAD result name(scalar##2 at) {       \
    return name((scalar##4)(at, 0, 0));          \
  }                                              \
  GPX_OVERLOAD result name(scalar at) {          \
    return name((scalar##4)(at, 0, 0, 0));       \
  }
GPX_COORDINATES(gpx_place, gpx_place_of, int)
GPX_COORDINATES(gpx_point, gpx_point_of, float)

GPX_FUNCTION uint4 gpx_vector_of(gpx_words words) {
  return (uint4)(words.gpx_word[0], words.gpx_word[1], words.gpx_word[2], words.gpx_word[3]);
}

GPX_FUNCTION gpx_words gpx_words_of(uint4 bits) {
  const gpx_words words = {{bits.x, bits.y, bits.z, bits.w}};
  return words;
}

GPX_FUNCTION gpx_view gpx_view_of(const __global gpx_image* header, int kind, int color,
                                  int is_read_write) {
  const gpx_view view = {header, GPX_FORMAT_OF(header), kind, color, is_read_write};
  return view;
}

GPX_FUNCTION int gpx_channel_order(int format) {
  const int channels = gpx_channels_of(format);
  return channels == 1 ? CLK_R : channels == 2 ? CLK_RG : gpx_is_bgra(format) ? CLK_BGRA : CLK_RGBA;
}

// OpenCL's constants lie within 16 of the first, so one digit of a number holds each.
GPX_FUNCTION int gpx_channel_type(int format) {
#define GPX_DIGIT(ours, theirs) ((ulong)((theirs) - CLK_SNORM_INT8) << 4 * (ours))
  const ulong digits =
      GPX_DIGIT(gpx_unorm8, CLK_UNORM_INT8) | GPX_DIGIT(gpx_unorm16, CLK_UNORM_INT16) |
      GPX_DIGIT(gpx_snorm8, CLK_SNORM_INT8) | GPX_DIGIT(gpx_snorm16, CLK_SNORM_INT16) |
      GPX_DIGIT(gpx_float16, CLK_HALF_FLOAT) | GPX_DIGIT(gpx_float32, CLK_FLOAT) |
      GPX_DIGIT(gpx_uint8, CLK_UNSIGNED_INT8) | GPX_DIGIT(gpx_uint16, CLK_UNSIGNED_INT16) |
      GPX_DIGIT(gpx_uint32, CLK_UNSIGNED_INT32) | GPX_DIGIT(gpx_int8, CLK_SIGNED_INT8) |
      GPX_DIGIT(gpx_int16, CLK_SIGNED_INT16) | GPX_DIGIT(gpx_int32, CLK_SIGNED_INT32);
  return CLK_SNORM_INT8 + (int)(digits >> 4 * gpx_type_of(format) & 0xf);
}

// `lanes` is the colour that the kernel sees, and `wide` the same in lanes of 32 bits.
#define GPX_COLOR(lanes, wide, words) GPX_CONVERT_##lanes(as_##wide(gpx_vector_of(words)), lanes)
#define GPX_CONVERT_float4(value, type) value
#define GPX_CONVERT_int4(value, type) value
#define GPX_CONVERT_uint4(value, type) value
#define GPX_CONVERT_half4(value, type) __builtin_convertvector(value, type)

#define GPX_READ_WITH(read, access, is_read_write, type, kind, ints, suffix, lanes, wide, color) \
  GPX_BUILTIN lanes GPX_NAME(read_image##suffix)(GPX_IMAGE(access, type) image, ints at) {       \
    const gpx_view view = gpx_view_of(GPX_HEADER_OF(image), kind, color, is_read_write);         \
    return GPX_COLOR(lanes, wide, read);                                                         \
  }

#define GPX_WRITE(access, type, kind, ints, suffix, lanes, wide, color)                  \
  GPX_BUILTIN void GPX_NAME(write_image##suffix)(GPX_IMAGE(access, type) image, ints at, \
                                                 lanes value) {                          \
    gpx_write_pixel(gpx_view_of(GPX_HEADER_OF(image), kind, color, 0), gpx_place_of(at), \
                    gpx_words_of(as_uint4(GPX_CONVERT_##lanes(value, wide))));           \
  }

#ifdef GPX_HAS_READ_WRITE
#define GPX_IF_READ_WRITE(definitions) definitions
#else
#define GPX_IF_READ_WRITE(definitions)
#endif

#define GPX_WITHOUT_SAMPLER(type, kind, ints, floats, suffix, lanes, wide, color)                 \
  GPX_READ_WITH(GPX_FETCH(view, gpx_place_of(at)), read_only, 0, type, kind, ints, suffix, lanes, \
                wide, color)                                                                      \
  GPX_WRITE(write_only, type, kind, ints, suffix, lanes, wide, color)                             \
  GPX_IF_READ_WRITE(GPX_READ_WITH(gpx_read_pixel(view, gpx_place_of(at), 0), read_write, 1, type, \
                                  kind, ints, suffix, lanes, wide, color))                        \
  GPX_IF_READ_WRITE(GPX_WRITE(read_write, type, kind, ints, suffix, lanes, wide, color))

#define GPX_WITH_SAMPLER(type, kind, ints, floats, suffix, lanes, wide, color)               \
  GPX_BUILTIN lanes GPX_NAME(read_image##suffix)(GPX_IMAGE(read_only, type) image,           \
                                                 GPX_SAMPLER sampler, ints at) {             \
    const gpx_view view = gpx_view_of(GPX_HEADER_OF(image), kind, color, 0);                 \
    return GPX_COLOR(lanes, wide,                                                            \
                     GPX_SAMPLE_AT_INDEX(view, GPX_BITS_OF(sampler), gpx_place_of(at)));     \
  }                                                                                          \
  GPX_BUILTIN lanes GPX_NAME(read_image##suffix)(GPX_IMAGE(read_only, type) image,           \
                                                 GPX_SAMPLER sampler, floats at) {           \
    const gpx_view view = gpx_view_of(GPX_HEADER_OF(image), kind, color, 0);                 \
    return GPX_COLOR(lanes, wide, GPX_SAMPLE(view, GPX_BITS_OF(sampler), gpx_point_of(at))); \
  }

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define GPX_IF_HALF(definitions) definitions
#else
#define GPX_IF_HALF(definitions)
#endif

#define GPX_FOR_COLORS(define, type, kind, ints, floats)                \
  define(type, kind, ints, floats, f, float4, float4, gpx_floats)       \
      define(type, kind, ints, floats, i, int4, int4, gpx_ints)         \
          define(type, kind, ints, floats, ui, uint4, uint4, gpx_uints) \
              GPX_IF_HALF(define(type, kind, ints, floats, h, half4, float4, gpx_floats))

#ifdef GPX_HAS_ONE_ACCESS
#define GPX_FOR_ACCESSES(define, type, result, name, value) \
  define(read_only, type, result, name, value)
#else
#define GPX_FOR_ACCESSES(define, type, result, name, value)                                  \
  define(read_only, type, result, name, value) define(write_only, type, result, name, value) \
      GPX_IF_READ_WRITE(define(read_write, type, result, name, value))
#endif

#define GPX_ONE_QUERY(access, type, result, name, value)             \
  GPX_BUILTIN result GPX_NAME(name)(GPX_IMAGE(access, type) image) { \
    const __global gpx_image* header = GPX_HEADER_OF(image);         \
    return value;                                                    \
  }
#define GPX_QUERY(type, result, name, value) \
  GPX_FOR_ACCESSES(GPX_ONE_QUERY, type, result, name, value)
#define GPX_SIDE(axis) GPX_UNCHANGING(gpx_image, header)->gpx_size[axis]

#define GPX_ANY_KIND(type, kind, ints)                                                    \
  GPX_FOR_COLORS(GPX_WITHOUT_SAMPLER, type, kind, ints, void)                             \
  GPX_QUERY(type, int, get_image_width, GPX_SIDE(0))                                      \
  GPX_QUERY(type, int, get_image_channel_order, gpx_channel_order(GPX_FORMAT_OF(header))) \
  GPX_QUERY(type, int, get_image_channel_data_type, gpx_channel_type(GPX_FORMAT_OF(header)))
#define GPX_SAMPLED_KIND(type, kind, ints, floats) \
  GPX_ANY_KIND(type, kind, ints) GPX_FOR_COLORS(GPX_WITH_SAMPLER, type, kind, ints, floats)

GPX_ANY_KIND(image1d_buffer_t, GPX_BUFFER_KIND, int)
GPX_SAMPLED_KIND(image1d_t, gpx_1d, int, float)
GPX_SAMPLED_KIND(image1d_array_t, gpx_1d_array, int2, float2)
GPX_SAMPLED_KIND(image2d_t, gpx_2d, int2, float2)
GPX_SAMPLED_KIND(image2d_array_t, gpx_2d_array, int4, float4)
GPX_SAMPLED_KIND(image3d_t, gpx_3d, int4, float4)

GPX_QUERY(image1d_array_t, size_t, get_image_array_size, GPX_SIDE(1))
GPX_QUERY(image2d_t, int, get_image_height, GPX_SIDE(1))
GPX_QUERY(image2d_t, int2, get_image_dim, ((int2)(GPX_SIDE(0), GPX_SIDE(1))))
GPX_QUERY(image2d_array_t, int, get_image_height, GPX_SIDE(1))
GPX_QUERY(image2d_array_t, int2, get_image_dim, ((int2)(GPX_SIDE(0), GPX_SIDE(1))))
GPX_QUERY(image2d_array_t, size_t, get_image_array_size, GPX_SIDE(2))
GPX_QUERY(image3d_t, int, get_image_height, GPX_SIDE(1))
GPX_QUERY(image3d_t, int, get_image_depth, GPX_SIDE(2))
GPX_QUERY(image3d_t, int4, get_image_dim, ((int4)(GPX_SIDE(0), GPX_SIDE(1), GPX_SIDE(2), 0)))
