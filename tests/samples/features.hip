// The source of features-hip-*.gpx: the kernels of features.cl, in HIP C++.

#include <gpx/image.h>
#include <gpx/kernel.h>

__global__ void ids(unsigned* out, gpx::Grid grid) {
  const size_t x = grid.global_id(0) - grid.offset[0];
  const size_t y = grid.global_id(1) - grid.offset[1];
  const size_t z = grid.global_id(2) - grid.offset[2];
  out += 4 * ((z * gridDim.y * blockDim.y + y) * gridDim.x * blockDim.x + x);
  for (unsigned axis = 0; axis < 3; ++axis) {
    out[axis] = grid.global_id(axis);
  }
  out[3] = grid.dimensions;
}

__global__ void locals(unsigned* out, gpx::Local<unsigned char> bytes, const unsigned* factors,
                       gpx::Local<unsigned> words) {
  __shared__ unsigned own[512];
  const unsigned id = threadIdx.x, size = blockDim.x, global_id = blockIdx.x * size + id;
  bytes[id] = id + 1;
  words[id] = global_id;
  own[id] = 7 * id;
  __syncthreads();
  out[global_id] = factors[0] * bytes[size - 1 - id] + factors[1] * words[(id + 1) % size] +
                   factors[2] * own[(id + 2) % size];
}

#define GLOBAL_ID(axis) static_cast<int>(blockIdx.axis * blockDim.axis + threadIdx.axis)

static __device__ float4 mean(float4 a, float4 b) {
  return make_float4((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2, (a.w + b.w) / 2);
}

__global__ void blend_2d(gpx::Image2D in, gpx::Image2D out, gpx::Sampler passed) {
  const int x = GLOBAL_ID(x), y = GLOBAL_ID(y);
  const float4 pixel = in.sample(gpx::Sampler{}, x - 0.5f, y + 0.5f);
  out.write(x, y, mean(pixel, in.sample(passed, 1.0f * x / in.width(), (y + 0.5f) / in.height())));
}

__global__ void blend_3d(gpx::Image3D in, gpx::Image3D out, gpx::Sampler passed) {
  const int x = GLOBAL_ID(x), y = GLOBAL_ID(y), z = GLOBAL_ID(z);
  const float4 pixel = in.sample(gpx::Sampler{}, x + 0.5f, y + 0.5f, z - 0.5f);
  const float4 sample =
      in.sample(passed, (x + 0.5f) / in.width(), (y + 0.5f) / in.height(), 1.0f * z / in.depth());
  out.write(x, y, z, mean(pixel, sample));
}

__global__ void swap_integers(gpx::Image2D plane, gpx::Image3D cube, gpx::Image2D new_plane,
                              gpx::Image3D new_cube, gpx::Sampler passed) {
  const int x = GLOBAL_ID(x), y = GLOBAL_ID(y);
  new_plane.write(x, y, cube.sample<uint4>(gpx::Sampler{}, x + 1.5f, 1.5f, y + 0.5f));
  for (int row = 0; row < new_cube.height(); ++row) {
    new_cube.write(x, row, y, plane.sample<uint4>(passed, x - row + 0.5f, y + 0.5f));
  }
}
