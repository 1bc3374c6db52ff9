// What AMD's OpenCL answers and refuses on a GPU, whatever device does the work.

#include <array>
#include <cstring>
#include <map>
#include <string>

#include "src/base/text.hpp"
#include "tests/doubles/opencl/layer.hpp"

namespace gpx::doubles {
namespace {

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

cl_uint played_compute_units() {
  const auto count = base::environment_variable("GPX_TEST_COMPUTE_UNITS").value_or("2");
  return static_cast<cl_uint>(std::stoul(count));
}

std::map<cl_device_info, std::string> amd_answers() {
  std::array<cl_uchar, 24> topology{1};
  topology[21] = 0xc1;
  return {{CL_DEVICE_NAME, played_architecture() + '\0'},
          {CL_DRIVER_VERSION,
           plays_pal() ? bytes_of("3584.0 (PAL,LC)") : bytes_of("3635.0 (HSA1.1,LC)")},
          {CL_DEVICE_MAX_COMPUTE_UNITS, bytes_of(played_compute_units())},
          {CL_DEVICE_VENDOR, bytes_of("Advanced Micro Devices, Inc.")},
          {CL_DEVICE_TYPE, bytes_of(cl_device_type{CL_DEVICE_TYPE_GPU})},
          {CL_DEVICE_IMAGE_SUPPORT, bytes_of(cl_bool{CL_FALSE})},
          {CL_DEVICE_EXTENSIONS, bytes_of("cl_khr_fp64 cl_amd_device_attribute_query ")},
          {CL_DEVICE_BOARD_NAME_AMD, bytes_of("OpenCL layer")},
          {CL_DEVICE_WAVEFRONT_WIDTH_AMD, bytes_of(played_wave_size())},
          {CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, bytes_of(cl_uint{4})},
          {CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, bytes_of(std::array<std::size_t, 2>{4096, 1024})},
          {0x4037, bytes_of(topology)}};
}

cl_int reply(const std::string& answer, std::size_t size, void* value, std::size_t* size_out) {
  if (value != nullptr && size < answer.size()) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    answer.copy(static_cast<char*>(value), answer.size());
  }
  if (size_out != nullptr) {
    *size_out = answer.size();
  }
  return CL_SUCCESS;
}

std::nullptr_t refuse(cl_int* status, cl_int error) {
  if (status != nullptr) {
    *status = error;
  }
  return nullptr;
}

}  // namespace

std::string played_architecture() {
  return base::environment_variable("GPX_TEST_AS_AMD").value_or("");
}

cl_uint played_wave_size() {
  return played_architecture().starts_with("gfx1") ? 32 : 64;
}

bool plays_pal() {
  return base::environment_variable("GPX_TEST_AS_PAL").has_value();
}

void pass_for_amd(cl_icd_dispatch& table) {
  offer_counters(table);
  wrap<&cl_icd_dispatch::clGetDeviceInfo>(table, [](auto next, auto device, auto key,
                                                    auto... output) {
    const auto answers = amd_answers();
    return answers.contains(key) ? reply(answers.at(key), output...) : next(device, key, output...);
  });
  wrap<&cl_icd_dispatch::clGetPlatformInfo>(
      table, [](auto next, auto platform, auto key, auto... output) {
        return key == CL_PLATFORM_EXTENSIONS_WITH_VERSION ? CL_INVALID_VALUE
                                                          : next(platform, key, output...);
      });
  wrap<&cl_icd_dispatch::clBuildProgram>(
      table,
      [](auto next, auto program, auto count, auto devices, const char* options, auto... rest) {
        // As in ROCm 6.4, which lists this device but has no compiler for it.
        if (played_architecture() == "gfx940") {
          return CL_BUILD_PROGRAM_FAILURE;
        }
        auto words = base::split(options != nullptr ? options : "", ' ');
        std::erase_if(words, [](const auto& word) { return word.starts_with("-Wf,"); });
        return next(program, count, devices, base::join(words, " ").c_str(), rest...);
      });
  wrap<&cl_icd_dispatch::clCreateImage>(
      table, [](auto /*next*/, auto, auto, auto, auto, auto, cl_int* status) {
        return refuse(status, CL_INVALID_OPERATION);
      });
  wrap<&cl_icd_dispatch::clCreateSampler>(
      table, [](auto /*next*/, auto, auto, auto, auto, cl_int* status) {
        return refuse(status, CL_INVALID_OPERATION);
      });
  wrap<&cl_icd_dispatch::clCreateCommandQueueWithProperties>(
      table, [](auto next, auto context, auto device, const auto* properties, cl_int* status) {
        for (const auto* key = properties; key != nullptr && *key != 0; key += 2) {
          if (*key != CL_QUEUE_PROPERTIES) {
            return cl_command_queue{refuse(status, CL_INVALID_QUEUE_PROPERTIES)};
          }
        }
        return next(context, device, properties, status);
      });
  wrap<&cl_icd_dispatch::clCreateContextFromType>(
      table,
      [](auto next, const auto* properties, auto type, auto notify, auto data, cl_int* status) {
        if (properties[2] == CL_CONTEXT_OFFLINE_DEVICES_AMD && properties[3] != 1) {
          return cl_context{refuse(status, CL_INVALID_VALUE)};
        }
        const std::array<cl_context_properties, 3> platform_alone{properties[0], properties[1], 0};
        return next(platform_alone.data(), type, notify, data, status);
      });
}

}  // namespace gpx::doubles
