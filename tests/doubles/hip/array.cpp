#include <cstring>

#include "tests/doubles/hip/memory.hpp"

namespace gpx::doubles {
namespace {

/// Also what a surface object points at. Mirrors DoubleSurface in device_prelude.h.
struct Array {
  std::byte* elements;
  std::size_t width;
  std::size_t height;
  std::size_t depth;
  std::size_t element_bytes;
};

struct Side {
  std::byte* start;
  std::size_t row_pitch;
  std::size_t slice_pitch;
};

const Array* array_of(hipArray_const_t array) {
  return reinterpret_cast<const Array*>(array);
}

/// `row_bytes` is the width of what is copied.
Side side_of(const Array* array, const hipPos& at, const hipPitchedPtr& memory,
             const hipExtent& size, std::size_t row_bytes, bool is_on_device) {
  require((array != nullptr) != (memory.ptr != nullptr));
  if (array != nullptr) {
    require(is_on_device && at.x + size.width <= array->width &&
            at.y + size.height <= array->height && at.z + size.depth <= array->depth);
    const auto row = array->width * array->element_bytes;
    return {
        array->elements + (at.x * array->element_bytes) + ((at.y + (at.z * array->height)) * row),
        row, row * array->height};
  }
  require(memory.pitch >= at.x + row_bytes && memory.ysize >= at.y + size.height,
          hipErrorInvalidPitchValue);
  const auto slice = memory.pitch * memory.ysize;
  auto* const start =
      static_cast<std::byte*>(memory.ptr) + at.x + (at.y * memory.pitch) + (at.z * slice);
  require(is_device_memory(start, ((size.depth - 1) * slice) + ((size.height - 1) * memory.pitch) +
                                      row_bytes) == is_on_device);
  return {start, memory.pitch, slice};
}

}  // namespace

}  // namespace gpx::doubles

using namespace gpx::doubles;

GPX_API hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format,
                                    hipExtent size, unsigned /*flags*/) {
  return answer(__func__, [&] {
    require(has_images(current_device()), hipErrorNotSupported);
    require((format->z == 0) == (format->w == 0) && format->f == hipChannelFormatKindUnsigned);
    const auto bytes = static_cast<std::size_t>(format->x + format->y + format->z + format->w) / 8;
    const auto depth = std::max<std::size_t>(size.depth, 1);
    *array = reinterpret_cast<hipArray_t>(new Array{
        allocate(size.width * size.height * depth * bytes), size.width, size.height, depth, bytes});
  });
}

GPX_API hipError_t hipFreeArray(hipArray_t array) {
  return answer(__func__, [&] {
    release(array_of(array)->elements);
    delete array_of(array);
  });
}

GPX_API hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface,
                                          const hipResourceDesc* resource) {
  return answer(__func__, [&] {
    require(resource->resType == hipResourceTypeArray);
    *surface =
        reinterpret_cast<hipSurfaceObject_t>(new Array{*array_of(resource->res.array.array)});
  });
}

GPX_API hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return answer(__func__, [&] { delete reinterpret_cast<Array*>(surface); });
}

GPX_API hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream) {
  return answer(__func__, [&] {
    const auto size = copy->extent;
    const auto* const array = array_of(copy->srcArray != nullptr ? copy->srcArray : copy->dstArray);
    const auto row_bytes = size.width * (array != nullptr ? array->element_bytes : 1);
    const auto from = side_of(array_of(copy->srcArray), copy->srcPos, copy->srcPtr, size, row_bytes,
                              copy->kind != hipMemcpyHostToDevice);
    const auto to = side_of(array_of(copy->dstArray), copy->dstPos, copy->dstPtr, size, row_bytes,
                            copy->kind != hipMemcpyDeviceToHost);
    enqueue(stream, [=, guard_from = guard_for(from.start), guard_to = guard_for(to.start)] {
      guard_from();
      guard_to();
      for (std::size_t z = 0; z < size.depth; ++z) {
        for (std::size_t y = 0; y < size.height; ++y) {
          std::memcpy(to.start + (z * to.slice_pitch) + (y * to.row_pitch),
                      from.start + (z * from.slice_pitch) + (y * from.row_pitch), row_bytes);
        }
      }
    });
  });
}
