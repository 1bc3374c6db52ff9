// Raw access to a HIP array through its surface, which checks the bounds itself. The includer may
// define GPX_PLAIN_MEMORY_ONLY or GPX_NATIVE_IMAGES_ONLY; else the header tells which an image is.

GPX_FUNCTION unsigned long gpx_surface_of(gpx_view view) {
  return GPX_UNCHANGING(gpx_image, view.gpx_header)->gpx_surface;
}

#if defined(GPX_PLAIN_MEMORY_ONLY)

#elif defined(__CUDA_ARCH__) || defined(__NVPTX__)
#define GPX_HAS_SURFACES

// One instruction, in its form for each kind. The operands: four words, the surface, and the place,
// with the column in bytes.
#define GPX_SURFACE_ACCESS(name, type, before, after)                                       \
  if (kind == gpx_1d) {                                                                     \
    GPX_SURFACE_ASM(name ".b.1d" type ".zero " before "[%4, {%5}]" after ";");              \
  } else if (kind == gpx_1d_array) {                                                        \
    GPX_SURFACE_ASM(name ".b.a1d" type ".zero " before "[%4, {%6, %5}]" after ";");         \
  } else if (kind == gpx_2d) {                                                              \
    GPX_SURFACE_ASM(name ".b.2d" type ".zero " before "[%4, {%5, %6}]" after ";");          \
  } else if (kind == gpx_2d_array) {                                                        \
    GPX_SURFACE_ASM(name ".b.a2d" type ".zero " before "[%4, {%7, %5, %6, %6}]" after ";"); \
  } else {                                                                                  \
    GPX_SURFACE_ASM(name ".b.3d" type ".zero " before "[%4, {%5, %6, %7, %7}]" after ";");  \
  }
#define GPX_SURFACE_ASM(text)                                                            \
  GPX_ASM volatile(text : "+r"(w[0]), "+r"(w[1]), "+r"(w[2]), "+r"(w[3]) : "l"(surface), \
                   "r"(gpx_byte_column(at.gpx_index[0], bytes)), "r"(at.gpx_index[1]),   \
                   "r"(at.gpx_index[2]))
#define GPX_SURFACE_BY_SIZE(access)       \
  if (bytes == 1) {                       \
    access(".b8", "{%0}")                 \
  } else if (bytes == 2) {                \
    access(".b16", "{%0}")                \
  } else if (bytes == 4) {                \
    access(".b32", "{%0}")                \
  } else if (bytes == 8) {                \
    access(".v2.b32", "{%0, %1}")         \
  } else {                                \
    access(".v4.b32", "{%0, %1, %2, %3}") \
  }
#define GPX_SURFACE_LOAD(type, words) GPX_SURFACE_ACCESS("suld", type, words ", ", "")
#define GPX_SURFACE_STORE(type, words) GPX_SURFACE_ACCESS("sust", type, "", ", " words)

// A column far outside the image must not overflow back into it.
GPX_FUNCTION unsigned gpx_byte_column(unsigned column, int bytes) {
  return (column < 1u << 24 ? column : 1u << 24) * bytes;
}

GPX_FUNCTION gpx_words gpx_surface_load(unsigned long surface, int kind, int bytes, gpx_place at) {
  gpx_words pixel = {{0, 0, 0, 0}};
  unsigned* w = pixel.gpx_word;
  GPX_SURFACE_BY_SIZE(GPX_SURFACE_LOAD)
  w[0] &= bytes < 4 ? (1u << (8 * bytes)) - 1 : ~0u;
  return pixel;
}

GPX_FUNCTION void gpx_surface_store(unsigned long surface, int kind, int bytes, gpx_place at,
                                    gpx_words pixel) {
  unsigned* w = pixel.gpx_word;
  GPX_SURFACE_BY_SIZE(GPX_SURFACE_STORE)
}

#elif defined(__AMDGCN__)
#define GPX_HAS_SURFACES

// The device library moves an unsigned array's words unchanged, in the guise of floats. HIP's own
// surf2Dread and surf2Dwrite would convert them. A surface object points at its descriptor.
typedef float gpx_amd_texel __attribute__((ext_vector_type(4)));
typedef int gpx_amd_xy __attribute__((ext_vector_type(2)));
typedef int gpx_amd_xyz __attribute__((ext_vector_type(4)));
typedef GPX_CONSTANT unsigned* gpx_amd_descriptor;

#define GPX_AMD_ACCESS(kind, place)                                                      \
  GPX_EXTERN gpx_amd_texel gpx_amd_load_##kind(gpx_amd_descriptor,                       \
                                               place) __asm("__ockl_image_load_" #kind); \
  GPX_EXTERN void gpx_amd_store_##kind(gpx_amd_descriptor, place,                        \
                                       gpx_amd_texel) __asm("__ockl_image_store_" #kind);
GPX_AMD_ACCESS(1D, int)
GPX_AMD_ACCESS(1Da, gpx_amd_xy)
GPX_AMD_ACCESS(2D, gpx_amd_xy)
GPX_AMD_ACCESS(2Da, gpx_amd_xyz)
GPX_AMD_ACCESS(3D, gpx_amd_xyz)

GPX_FUNCTION gpx_words gpx_surface_load(unsigned long surface, int kind, int bytes, gpx_place at) {
  const gpx_amd_descriptor image = (gpx_amd_descriptor)surface;
  const gpx_amd_xyz xyz = {at.gpx_index[0], at.gpx_index[1], at.gpx_index[2], 0};
  const gpx_amd_texel texel = kind == gpx_1d         ? gpx_amd_load_1D(image, xyz.x)
                              : kind == gpx_1d_array ? gpx_amd_load_1Da(image, xyz.xy)
                              : kind == gpx_2d       ? gpx_amd_load_2D(image, xyz.xy)
                              : kind == gpx_2d_array ? gpx_amd_load_2Da(image, xyz)
                                                     : gpx_amd_load_3D(image, xyz);
  // The hardware gives 1 for a fourth word that the array lacks.
  const gpx_words pixel = {{gpx_bits_of(texel.x), gpx_bits_of(texel.y), gpx_bits_of(texel.z),
                            bytes == 16 ? gpx_bits_of(texel.w) : 0}};
  return pixel;
}

GPX_FUNCTION void gpx_surface_store(unsigned long surface, int kind, int bytes, gpx_place at,
                                    gpx_words pixel) {
  const gpx_amd_descriptor image = (gpx_amd_descriptor)surface;
  const gpx_amd_xyz xyz = {at.gpx_index[0], at.gpx_index[1], at.gpx_index[2], 0};
  // The hardware would saturate a word that has bits beyond the pixel.
  const unsigned first = pixel.gpx_word[0] & (bytes < 4 ? (1u << (8 * bytes)) - 1 : ~0u);
  const gpx_amd_texel texel = {gpx_float_of(first), gpx_float_of(pixel.gpx_word[1]),
                               gpx_float_of(pixel.gpx_word[2]), gpx_float_of(pixel.gpx_word[3])};
  if (kind == gpx_1d) {
    gpx_amd_store_1D(image, xyz.x, texel);
  } else if (kind == gpx_1d_array) {
    gpx_amd_store_1Da(image, xyz.xy, texel);
  } else if (kind == gpx_2d) {
    gpx_amd_store_2D(image, xyz.xy, texel);
  } else if (kind == gpx_2d_array) {
    gpx_amd_store_2Da(image, xyz, texel);
  } else {
    gpx_amd_store_3D(image, xyz, texel);
  }
}

#endif

#ifdef GPX_HAS_SURFACES
GPX_FUNCTION int gpx_has_surface(gpx_view view) {
#ifdef GPX_NATIVE_IMAGES_ONLY
  return view.gpx_kind != gpx_1d_buffer;
#else
  return view.gpx_kind != gpx_1d_buffer && gpx_surface_of(view) != 0;
#endif
}
#endif
