// As much of HIP's device language as the tests' kernels use, for the host.

#define __AMDGCN__ 1
#define __global__
#define __device__
#define __host__
#define __shared__ thread_local
#define __launch_bounds__(...)

using size_t = unsigned long;

template <class T, unsigned Lanes>
struct DoubleVector;
template <class T>
struct alignas(2 * sizeof(T)) DoubleVector<T, 2> {
  T x, y;
};
template <class T>
struct DoubleVector<T, 3> {
  T x, y, z;
};
template <class T>
struct alignas(4 * sizeof(T)) DoubleVector<T, 4> {
  T x, y, z, w;
};
using float2 = DoubleVector<float, 2>;
using float4 = DoubleVector<float, 4>;
using int3 = DoubleVector<int, 3>;
using int4 = DoubleVector<int, 4>;
using uint2 = DoubleVector<unsigned, 2>;
using uint3 = DoubleVector<unsigned, 3>;
using uint4 = DoubleVector<unsigned, 4>;

struct DoubleItem {
  uint3 thread, block, block_size, grid_size;
  void (*barrier)();
} double_item;

#define threadIdx double_item.thread
#define blockIdx double_item.block
#define blockDim double_item.block_size
#define gridDim double_item.grid_size
#define __syncthreads() double_item.barrier()
#define __float_as_uint(x) __builtin_bit_cast(unsigned, (float)(x))
#define __uint_as_float(x) __builtin_bit_cast(float, (unsigned)(x))
#define make_float4(...) (float4{__VA_ARGS__})
#define floorf __builtin_floorf
#define rintf __builtin_rintf
#define atomicAdd(at, value) __atomic_fetch_add(at, value, __ATOMIC_RELAXED)

thread_local __attribute__((aligned(128))) unsigned char gpx_dynamic_local_memory[65536];

// The device library's image calls, for arrays of unsigned words.
struct DoubleSurface {
  char* elements;
  size_t width, height, depth, element_bytes;
};
typedef unsigned DoubleWords __attribute__((ext_vector_type(4)));
typedef float DoubleTexel __attribute__((ext_vector_type(4)));
typedef int DoubleXy __attribute__((ext_vector_type(2)));
typedef int DoubleXyz __attribute__((ext_vector_type(4)));
typedef __attribute__((address_space(4))) unsigned* DoubleDescriptor;

static const DoubleSurface& double_surface(DoubleDescriptor descriptor) {
  return *(const DoubleSurface*)(size_t)descriptor;
}

static char* double_element(const DoubleSurface& s, DoubleXyz at) {
  if (at.x >= s.width || at.y >= s.height || at.z >= s.depth) {
    __builtin_trap();
  }
  return s.elements + ((at.z * s.height + at.y) * s.width + at.x) * s.element_bytes;
}

extern "C" DoubleTexel __ockl_image_load_3D(DoubleDescriptor image, DoubleXyz at) {
  DoubleWords words = {0, 0, 0, 1};
  __builtin_memcpy(&words, double_element(double_surface(image), at),
                   double_surface(image).element_bytes);
  return (DoubleTexel)words;
}

extern "C" void __ockl_image_store_3D(DoubleDescriptor image, DoubleXyz at, DoubleTexel texel) {
  __builtin_memcpy(double_element(double_surface(image), at), &texel,
                   double_surface(image).element_bytes);
}

extern "C" DoubleTexel __ockl_image_load_2D(DoubleDescriptor image, DoubleXy at) {
  return __ockl_image_load_3D(image, DoubleXyz{at.x, at.y, 0, 0});
}

extern "C" void __ockl_image_store_2D(DoubleDescriptor image, DoubleXy at, DoubleTexel texel) {
  __ockl_image_store_3D(image, DoubleXyz{at.x, at.y, 0, 0}, texel);
}

template <class T>
T double_load(const void* from) {
  alignas(T) char bytes[sizeof(T)];
  __builtin_memcpy(bytes, from, sizeof(T));
  return *(T*)bytes;
}

template <class T, T... Indices>
struct DoubleIndices {};

template <class... Parameters, size_t... Indices>
void double_invoke(void (*kernel)(Parameters...), void** arguments,
                   DoubleIndices<size_t, Indices...>) {
  kernel(double_load<Parameters>(arguments[Indices])...);
}

template <class... Parameters>
void double_invoke(void (*kernel)(Parameters...), void** arguments) {
  double_invoke(kernel, arguments,
                __make_integer_seq<DoubleIndices, size_t, sizeof...(Parameters)>{});
}
