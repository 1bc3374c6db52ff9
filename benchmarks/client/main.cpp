// An ordinary OpenCL program that knows nothing of gpx, for scripts/program-speed to run both on
// the vendor's driver and under gpx-exec.

#include <array>
#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "benchmarks/client/measurements.hpp"

namespace client {
namespace {

std::vector<cl_platform_id> platforms() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
  std::vector<cl_platform_id> list(count);
  check(clGetPlatformIDs(count, list.data(), nullptr), "clGetPlatformIDs");
  return list;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_DEVICE_NOT_FOUND) {
    return {};
  }
  std::vector<cl_device_id> list(count);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, list.data(), nullptr),
        "clGetDeviceIDs");
  return list;
}

template <typename Query, typename Handle>
std::string name_of(Query query, Handle handle, cl_uint parameter) {
  std::array<char, 1024> name{};
  check(query(handle, parameter, name.size(), name.data(), nullptr), "asking for a name");
  return name.data();
}

/// A line for each: the indices of its platform and of itself, its vendor's id, and both names.
void list_devices() {
  const auto all_platforms = platforms();
  for (std::size_t platform = 0; platform < all_platforms.size(); ++platform) {
    const auto devices = devices_of(all_platforms[platform]);
    for (std::size_t device = 0; device < devices.size(); ++device) {
      cl_uint vendor = 0;
      check(clGetDeviceInfo(devices[device], CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, nullptr),
            "clGetDeviceInfo");
      std::cout << platform << '\t' << device << '\t' << vendor << '\t'
                << name_of(clGetPlatformInfo, all_platforms[platform], CL_PLATFORM_NAME) << '\t'
                << name_of(clGetDeviceInfo, devices[device], CL_DEVICE_NAME) << '\n';
    }
  }
}

int run(const std::vector<std::string>& arguments) {
  const std::map<std::string, void (*)(const Session&)> measurements{
      {"launches", measure_launches}, {"maps", measure_maps}, {"sgemm", measure_sgemm}};
  if (arguments.size() == 1 && arguments[0] == "devices") {
    list_devices();
    return 0;
  }
  if (arguments.size() != 3 || !measurements.contains(arguments[0])) {
    std::cerr << "Usage: gpx-benchmark-client devices\n"
                 "       gpx-benchmark-client launches|maps|sgemm PLATFORM DEVICE\n";
    return 2;
  }
  auto* const platform = platforms().at(std::stoul(arguments[1]));
  measurements.at(arguments[0])(Session{devices_of(platform).at(std::stoul(arguments[2]))});
  return 0;
}

}  // namespace
}  // namespace client

int main(int argc, char** argv) {
  try {
    return client::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "gpx-benchmark-client: " << error.what() << '\n';
    return 1;
  }
}
