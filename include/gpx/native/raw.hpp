#pragma once

#include <cstddef>
#include <string_view>

#include <gpx/device.hpp>
#include <gpx/export.hpp>

/// The untyped functions behind gpx/native/opencl.hpp and gpx/native/hip.hpp. Each call throws
/// InvalidArgument unless its handle is of `backend`.
namespace gpx::detail {

struct RawDevice {
  void* context = nullptr;  ///< OpenCL's
  void* device = nullptr;   ///< OpenCL's
  int ordinal = 0;          ///< HIP's
};

GPX_API RawDevice raw_of(std::string_view backend, const Device& device);
GPX_API void* raw_of(std::string_view backend, const Queue& queue);
GPX_API void* raw_of(std::string_view backend, const Buffer& buffer);
GPX_API void* raw_of(std::string_view backend, const Image& image);
GPX_API void* raw_of(std::string_view backend, const Program& program);
GPX_API void* raw_of(std::string_view backend, const Kernel& kernel);
GPX_API void* raw_of(std::string_view backend, const Event& event);

GPX_API Device adopt_device(std::string_view backend, const RawDevice& raw,
                            const DeviceOptions& options);
GPX_API Queue adopt_queue(std::string_view backend, const Device& device, void* raw);
/// `bytes` is for a runtime that does not know the size.
GPX_API Buffer adopt_buffer(std::string_view backend, const Device& device, void* raw,
                            std::size_t bytes);
GPX_API Image adopt_image(std::string_view backend, const Device& device, void* raw);
GPX_API Program adopt_program(std::string_view backend, const Device& device, void* raw);
GPX_API Event adopt_event(std::string_view backend, const Device& device, void* raw);

}  // namespace gpx::detail
