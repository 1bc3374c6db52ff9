// Overloads that libclc lacks. Each takes the built-in's symbol: a declaration under its name would
// hide all the other overloads.

#define GPX_SUPPLY(symbol, declaration)      \
  static inline declaration __asm__(symbol); \
  static inline declaration

// Three lanes are copied as four. `code` is the type's letter in a symbol.
#define GPX_COPY_OF_3(type, code, to, to_number, from, from_number)                                \
  GPX_SUPPLY("_Z21async_work_group_copyPU3AS" #to_number "Dv3_" #code "PU3AS" #from_number         \
             "KS_m9ocl_event",                                                                     \
             event_t gpx_copy_##type##to(to type##3 * a, const from type##3 * b, size_t count,     \
                                         event_t event)) {                                         \
    return async_work_group_copy((to type##4 *)a, (const from type##4 *)b, count, event);          \
  }                                                                                                \
  GPX_SUPPLY("_Z29async_work_group_strided_copyPU3AS" #to_number "Dv3_" #code "PU3AS" #from_number \
             "KS_mm9ocl_event",                                                                    \
             event_t gpx_stride_##type##to(to type##3 * a, const from type##3 * b, size_t count,   \
                                           size_t stride, event_t event)) {                        \
    return async_work_group_strided_copy((to type##4 *)a, (const from type##4 *)b, count, stride,  \
                                         event);                                                   \
  }

#define GPX_FUNCTIONS_OF_3(type, code)               \
  GPX_COPY_OF_3(type, code, __global, 1, __local, 3) \
  GPX_COPY_OF_3(type, code, __local, 3, __global, 1) \
  GPX_SUPPLY("_Z8prefetchPU3AS1KDv3_" #code "m",     \
             void gpx_prefetch_##type(const __global type##3 * at, size_t count)) {}

GPX_FUNCTIONS_OF_3(char, c)
GPX_FUNCTIONS_OF_3(uchar, h)
GPX_FUNCTIONS_OF_3(short, s)
GPX_FUNCTIONS_OF_3(ushort, t)
GPX_FUNCTIONS_OF_3(int, i)
GPX_FUNCTIONS_OF_3(uint, j)
GPX_FUNCTIONS_OF_3(long, l)
GPX_FUNCTIONS_OF_3(ulong, m)
GPX_FUNCTIONS_OF_3(float, f)
GPX_FUNCTIONS_OF_3(double, d)

#define GPX_SMOOTHSTEP(lanes)                                                                 \
  GPX_SUPPLY("_Z10smoothstepddDv" #lanes "_d",                                                \
             double##lanes gpx_smoothstep##lanes(double low, double high, double##lanes x)) { \
    return smoothstep((double##lanes)low, (double##lanes)high, x);                            \
  }

GPX_SMOOTHSTEP(2)
GPX_SMOOTHSTEP(3)
GPX_SMOOTHSTEP(4)
GPX_SMOOTHSTEP(8)
GPX_SMOOTHSTEP(16)

#define mad_hi(a, b, c) ((__typeof__(mul_hi(a, b)))(mul_hi(a, b) + (c)))
