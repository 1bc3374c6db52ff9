// Stands in for the four calls of NVIDIA's management library that gpx makes. It has one GPU, whose
// clock falls at every reading, and which two processes use.

#include <string_view>

namespace {

constexpr int success = 0;
constexpr int refused = 2;
int only_gpu = 0;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

int nvmlInit_v2() {
  return success;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, void** device) {
  *device = &only_gpu;
  return std::string_view{address} == "0000:17:00.0" ? success : refused;
}

int nvmlDeviceGetClockInfo(const void* device, int clock, unsigned* mhz) {
  static unsigned last_mhz = 2100;
  *mhz = last_mhz -= 120;
  return device == &only_gpu && clock == 1 ? success : refused;
}

int nvmlDeviceGetComputeRunningProcesses_v3(const void* device, unsigned* count, void* /*list*/) {
  const bool has_room = *count >= 2;
  *count = 2;
  return device == &only_gpu && has_room ? success : refused;
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
