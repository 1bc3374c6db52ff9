// Replaces the calls of libdrm by which ROCm asks for the GPU's name and family.
#include "driver.hpp"
#include "model.hpp"

#pragma GCC visibility push(default)

#include <amdgpu.h>
#include <xf86drm.h>

struct amdgpu_device {
  int descriptor;
};

int drmOpenRender(int /*minor*/) {
  return amd_sim::Driver::instance().gpu().addresses.render_node().open();
}

int drmClose(int descriptor) {
  return close(descriptor);
}

int amdgpu_device_initialize(int descriptor, std::uint32_t* major, std::uint32_t* minor,
                             amdgpu_device_handle* device) {
  *major = 3;
  *minor = 49;
  *device = new amdgpu_device{fcntl(descriptor, F_DUPFD_CLOEXEC, 0)};
  return 0;
}

int amdgpu_device_deinitialize(amdgpu_device_handle device) {
  close(device->descriptor);
  delete device;
  return 0;
}

extern "C" int amdgpu_device_get_fd(amdgpu_device_handle device) {
  return device->descriptor;
}

const char* amdgpu_get_marketing_name(amdgpu_device_handle /*device*/) {
  return amd_sim::model().marketing_name;
}

int amdgpu_query_gpu_info(amdgpu_device_handle /*device*/, amdgpu_gpu_info* info) {
  *info = {};
  info->family_id = amd_sim::model().drm_family;
  info->gpu_counter_freq = amd_sim::gpu_ticks_per_second / 1000;
  return 0;
}

#pragma GCC visibility pop
