// The library's fill of a native 2D image. Each work-item makes `Rows` stores in one column.

#include <gpx/image.h>

template <int Rows, class Store>
static __device__ void for_each_place(int4 box, Store store) {
  const int x = box.x + blockIdx.x * blockDim.x + threadIdx.x;
  const int y = box.y + blockIdx.y * blockDim.y * Rows + threadIdx.y;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    if (x < box.z && y + row * blockDim.y < box.w) {
      store(x, y + row * blockDim.y);
    }
  }
}

__global__ void fill_pixels(gpx::Image2D image, int4 box, uint4 bytes) {
  const auto view = gpx::detail::view_of<uint4>(image.header, gpx_2d);
  for_each_place<4>(
      box, [&](int x, int y) { gpx_store_bytes(view, {{x, y, 0}}, gpx::detail::pack(bytes)); });
}

#ifdef __CUDA_ARCH__
// NVIDIA's surfaces are addressed in bytes, so one store can hold several pixels. Here `box`
// counts columns of 16 bytes.
__global__ void fill_wide(gpx::Image2D image, int4 box, uint4 bytes) {
  const auto surface = image.header->gpx_surface;
  for_each_place<2>(box, [&](int x, int y) {
    gpx_surface_store(surface, gpx_2d, 16, {{x, y, 0}}, gpx::detail::pack(bytes));
  });
}
#endif
