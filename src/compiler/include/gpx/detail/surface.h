// Raw access to a HIP array through its surface: the only image code that differs between vendors.
// Defines GPX_HAS_SURFACES on GPUs that have them.

#if defined(GPX_PLAIN_MEMORY_ONLY)

#elif defined(__CUDA_ARCH__) || defined(__NVPTX__)
#define GPX_HAS_SURFACES

// One instruction, in its 2D and 3D form. The operands: four words, the surface, x in bytes, y, z.
#define GPX_SURFACE_ACCESS(name, type, before, after)                                      \
  if (is_3d) {                                                                             \
    GPX_SURFACE_ASM(name ".b.3d" type ".zero " before "[%4, {%5, %6, %7, %7}]" after ";"); \
  } else {                                                                                 \
    GPX_SURFACE_ASM(name ".b.2d" type ".zero " before "[%4, {%5, %6}]" after ";");         \
  }
#define GPX_SURFACE_ASM(text)                                                            \
  GPX_ASM volatile(text : "+r"(w[0]), "+r"(w[1]), "+r"(w[2]), "+r"(w[3]) : "l"(surface), \
                   "r"(x * bytes), "r"(y), "r"(z))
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

GPX_FUNCTION gpx_words gpx_surface_load(unsigned long surface, int bytes, int is_3d, int x, int y,
                                        int z) {
  gpx_words pixel = {{0, 0, 0, 0}};
  unsigned* w = pixel.gpx_word;
  GPX_SURFACE_BY_SIZE(GPX_SURFACE_LOAD)
  w[0] &= bytes < 4 ? (1u << (8 * bytes)) - 1 : ~0u;
  return pixel;
}

GPX_FUNCTION void gpx_surface_store(unsigned long surface, int bytes, int is_3d, int x, int y,
                                    int z, gpx_words pixel) {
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
GPX_EXTERN gpx_amd_texel gpx_amd_load_2d(gpx_amd_descriptor,
                                         gpx_amd_xy) __asm("__ockl_image_load_2D");
GPX_EXTERN gpx_amd_texel gpx_amd_load_3d(gpx_amd_descriptor,
                                         gpx_amd_xyz) __asm("__ockl_image_load_3D");
GPX_EXTERN void gpx_amd_store_2d(gpx_amd_descriptor, gpx_amd_xy,
                                 gpx_amd_texel) __asm("__ockl_image_store_2D");
GPX_EXTERN void gpx_amd_store_3d(gpx_amd_descriptor, gpx_amd_xyz,
                                 gpx_amd_texel) __asm("__ockl_image_store_3D");

GPX_FUNCTION gpx_words gpx_surface_load(unsigned long surface, int bytes, int is_3d, int x, int y,
                                        int z) {
  const gpx_amd_xy xy = {x, y};
  const gpx_amd_xyz xyz = {x, y, z, 0};
  const gpx_amd_texel texel = is_3d ? gpx_amd_load_3d((gpx_amd_descriptor)surface, xyz)
                                    : gpx_amd_load_2d((gpx_amd_descriptor)surface, xy);
  // The hardware gives 1 for a fourth word that the array lacks.
  const gpx_words pixel = {{gpx_bits_of(texel.x), gpx_bits_of(texel.y), gpx_bits_of(texel.z),
                            bytes == 16 ? gpx_bits_of(texel.w) : 0}};
  return pixel;
}

GPX_FUNCTION void gpx_surface_store(unsigned long surface, int bytes, int is_3d, int x, int y,
                                    int z, gpx_words pixel) {
  const gpx_amd_xy xy = {x, y};
  const gpx_amd_xyz xyz = {x, y, z, 0};
  // The hardware would saturate a word that has bits beyond the pixel.
  const unsigned first = pixel.gpx_word[0] & (bytes < 4 ? (1u << (8 * bytes)) - 1 : ~0u);
  const gpx_amd_texel texel = {gpx_float_of(first), gpx_float_of(pixel.gpx_word[1]),
                               gpx_float_of(pixel.gpx_word[2]), gpx_float_of(pixel.gpx_word[3])};
  if (is_3d) {
    gpx_amd_store_3d((gpx_amd_descriptor)surface, xyz, texel);
  } else {
    gpx_amd_store_2d((gpx_amd_descriptor)surface, xy, texel);
  }
}

#endif
