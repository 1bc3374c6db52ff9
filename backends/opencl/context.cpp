#include "backends/opencl/context.hpp"

#include <array>

#include "backends/opencl/device_info.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::opencl {

Context::Context(Owned<cl_context> handle, cl_device_id device)
    : handle_{std::move(handle)},
      device_{device},
      info_{describe_device(device)},
      service_queue_{create("clCreateCommandQueue", clCreateCommandQueue, handle_.get(), device,
                            cl_command_queue_properties{0})} {}

cl_sampler Context::sampler(std::size_t bits) const {
  constexpr std::array<cl_addressing_mode, 5> modes{CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE,
                                                    CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                                    CL_ADDRESS_MIRRORED_REPEAT};
  const std::scoped_lock lock{mutex_};
  auto& sampler = samplers_[bits];
  if (!sampler) {
    const cl_filter_mode filter =
        (bits & backend::sampler_linear) != 0 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    sampler = create("clCreateSampler", clCreateSampler, handle(),
                     static_cast<cl_bool>(bits & backend::sampler_normalized),
                     modes.at((bits & backend::sampler_address_mask) / 2), filter);
  }
  return sampler.get();
}

Owned<cl_context> create_context(cl_device_id device) {
  // It names no platform, since ocl-icd refuses one that it did not load itself.
  return create("clCreateContext", clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
}

}  // namespace gpx::opencl
