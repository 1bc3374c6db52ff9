#include "src/harness/measure/gpu_sensors.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <thread>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

using base::paths_matching;

/// The number after the word `key`, or with no key, the file's first. The file may vanish at any
/// time.
std::optional<std::size_t> number_in_file(const std::filesystem::path& path,
                                          std::string_view key = {}) {
  std::ifstream file{path};
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional{number} : std::nullopt;
}

class AmdSensors final : public GpuSensors {
 public:
  explicit AmdSensors(const std::string& pci_address) {
    // AMD's OpenCL gives no domain.
    const auto devices = paths_matching(fmt::format("{}/bus/pci/devices/*{}", sysfs_, pci_address));
    if (devices.size() != 1) {
      return;
    }
    for (const auto& path : paths_matching(devices.front() / "hwmon/hwmon*/freq1_input")) {
      clock_file_ = path;
    }
    for (const auto& node : paths_matching(sysfs_ + "/class/kfd/kfd/topology/nodes/*")) {
      const auto location = number_in_file(node / "properties", "location_id").value_or(0);
      const auto domain = number_in_file(node / "properties", "domain").value_or(0);
      if (devices.front().filename() == fmt::format("{:04x}:{:02x}:{:02x}.{}", domain,
                                                    location >> 8U, (location >> 3U) & 31U,
                                                    location & 7U)) {
        gpu_id_ = number_in_file(node / "gpu_id");
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> clock_mhz() const override {
    const auto hertz = number_in_file(clock_file_);
    return hertz ? std::optional{*hertz / 1'000'000} : std::nullopt;
  }

  [[nodiscard]] std::optional<std::size_t> processes() const override {
    if (!gpu_id_) {
      return std::nullopt;
    }
    const auto has_queue_here = [&](const std::filesystem::path& process) {
      return std::ranges::any_of(paths_matching(process / "queues/*/gpuid"),
                                 [&](const auto& file) { return number_in_file(file) == gpu_id_; });
    };
    return std::ranges::count_if(paths_matching(sysfs_ + "/class/kfd/kfd/proc/*"), has_queue_here);
  }

 private:
  std::string sysfs_ = base::environment_variable("GPX_SYSFS").value_or("/sys");
  std::filesystem::path clock_file_;
  std::optional<std::size_t> gpu_id_;
};

class NvidiaSensors final : public GpuSensors {
 public:
  explicit NvidiaSensors(const std::string& pci_address) {
    if (!call("nvmlInit_v2") ||
        !call("nvmlDeviceGetHandleByPciBusId_v2", pci_address.c_str(), &device_)) {
      library_ = nullptr;
    }
  }

  [[nodiscard]] std::optional<std::size_t> clock_mhz() const override {
    constexpr int multiprocessor_clock = 1;
    unsigned mhz = 0;
    return call("nvmlDeviceGetClockInfo", device_, multiprocessor_clock, &mhz)
               ? std::optional<std::size_t>{mhz}
               : std::nullopt;
  }

  [[nodiscard]] std::optional<std::size_t> processes() const override {
    using ProcessInfo = std::array<std::uint64_t, 3>;
    std::array<ProcessInfo, 256> list{};
    unsigned count = list.size();
    return call("nvmlDeviceGetComputeRunningProcesses_v3", device_, &count, list.data())
               ? std::optional<std::size_t>{count}
               : std::nullopt;
  }

 private:
  /// Whether the function exists, and succeeds.
  template <class... Arguments>
  bool call(const char* name, Arguments... arguments) const {
    auto* const function = library_ != nullptr ? dlsym(library_, name) : nullptr;
    return function != nullptr &&
           reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
  }

  void* library_ = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  void* device_ = nullptr;
};

std::unique_ptr<GpuSensors> open_sensors(const DeviceInfo& device) {
  if (!device.pci_address.empty() && device.vendor == Vendor::amd) {
    return std::make_unique<AmdSensors>(device.pci_address);
  }
  if (!device.pci_address.empty() && device.vendor == Vendor::nvidia) {
    return std::make_unique<NvidiaSensors>(device.pci_address);
  }
  return std::make_unique<GpuSensors>();
}

}  // namespace

bool GpuSensors::has_more_processes_than(std::size_t own) const {
  if (processes() <= own) {
    return false;
  }
  std::this_thread::sleep_for(std::chrono::milliseconds{200});
  return processes() > own;
}

const GpuSensors& sensors_of(const DeviceInfo& device) {
  static std::map<std::string, std::unique_ptr<GpuSensors>> by_address;
  auto& sensors = by_address[device.pci_address];
  if (!sensors) {
    sensors = open_sensors(device);
  }
  return *sensors;
}

}  // namespace gpx::bench
