#include "backends/opencl/counters/counters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "backends/opencl/counters/pass.hpp"

namespace gpx::opencl {
namespace {

using amd::Select;

amd::Extension find_extension(const Context& context) {
  auto* const platform = query<cl_platform_id>("clGetDeviceInfo", clGetDeviceInfo, context.device(),
                                               cl_device_info{CL_DEVICE_PLATFORM});
  const auto find = [&]<class Function>(Function& function, const char* name) {
    if (context.info().vendor == Vendor::amd) {
      function =
          reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(platform, name));
    }
    if (function == nullptr) {
      throw Unsupported{fmt::format(
          "{} has no hardware counters: on OpenCL, only AMD's own platform gives them{}",
          context.info().platform,
          context.info().vendor == Vendor::nvidia ? "; use the hip backend" : "")};
    }
  };
  amd::Extension extension{};
  find(extension.create, "clCreatePerfCounterAMD");
  find(extension.release, "clReleasePerfCounterAMD");
  find(extension.begin, "clEnqueueBeginPerfCounterAMD");
  find(extension.end, "clEnqueueEndPerfCounterAMD");
  find(extension.get_info, "clGetPerfCounterInfoAMD");
  find(extension.set_clock_mode, "clSetDeviceClockModeAMD");
  return extension;
}

/// A counter that was asked for, and where its result goes.
struct CounterRequest {
  amd::Definition definition;
  CounterValue* result;
};

using Pass = std::vector<CounterRequest>;

class Counters final : public backend::Counters {
 public:
  explicit Counters(const Context& context)
      : context_{&context},
        extension_{find_extension(context)},
        is_pal_{context.info().driver_version.find("PAL") != std::string::npos},
        table_{context.info().architecture, context.info().compute_units, is_pal_} {}

  std::vector<CounterInfo> list() override {
    // Starting a counter would tell for certain, but would disturb whoever else is profiling.
    if (!table_.is_known_to_rocr() && !is_pal_) {
      throw Unsupported{no_counters_for_gpu()};
    }
    std::vector<CounterInfo> counters;
    for (const auto& definition : table_.definitions()) {
      if (!definition.portable_name.empty()) {
        counters.push_back({definition.portable_name, definition.name});
      }
    }
    for (const auto& definition : table_.definitions()) {
      counters.push_back({definition.name});
    }
    return counters;
  }

  std::vector<CounterValue> count(backend::Queue& queue, const std::vector<std::string>& names,
                                  const std::function<void()>& run_pass) override {
    auto* const handle = static_cast<cl_command_queue>(queue.raw());
    std::vector<CounterValue> values(names.size());
    const auto passes = plan(names, values);
    const amd::ProfilingClocks clocks{extension_, context_->device()};
    for (const auto& pass : passes) {
      if (read(handle, pass, run_pass)) {
        continue;
      }
      // One bad counter fails them all, so find out which.
      require_any_counter(handle);
      for (const auto& request : pass) {
        if (pass.size() == 1 || !read(handle, {request}, run_pass)) {
          request.result->status = CounterStatus::failed;
          request.result->reason = table_.architecture() + " refuses its block or event";
        }
      }
    }
    return values;
  }

 private:
  [[nodiscard]] bool has_room(Pass pass, const CounterRequest& newcomer) const {
    pass.push_back(newcomer);
    std::map<std::uint64_t, std::size_t> used;
    return std::ranges::all_of(pass, [&](const CounterRequest& request) {
      return std::ranges::all_of(request.definition.parts, [&](const Select& part) {
        const auto bank = table_.bank_of(part.block);
        return ++used[bank.first_block] <= bank.registers;
      });
    });
  }

  [[nodiscard]] std::vector<Pass> plan(const std::vector<std::string>& names,
                                       std::vector<CounterValue>& values) const {
    std::vector<Pass> passes;
    for (std::size_t index = 0; index < names.size(); ++index) {
      values[index].name = names[index];
      const auto definition = table_.find(names[index]);
      if (!definition) {
        values[index].reason = fmt::format(
            "gpx knows no such counter for {} on this driver; gpx-info lists the names, and "
            "BLOCK:COUNTER:EVENT reaches any other",
            table_.architecture());
        continue;
      }
      const CounterRequest request{*definition, &values[index]};
      const auto pass =
          std::ranges::find_if(passes, [&](const Pass& other) { return has_room(other, request); });
      (pass != passes.end() ? *pass : passes.emplace_back()).push_back(request);
    }
    return passes;
  }

  /// Runs one pass and stores its results. Returns false if the device refuses to begin.
  bool read(cl_command_queue queue, const Pass& pass, const std::function<void()>& work) const {
    std::vector<Select> selects;
    for (const auto& request : pass) {
      selects.insert(selects.end(), request.definition.parts.begin(),
                     request.definition.parts.end());
    }
    const auto readings = amd::count_pass(extension_, context_->device(), queue, selects, work);
    if (!readings) {
      return false;
    }
    std::span<const amd::Reading> rest = *readings;
    for (const auto& [definition, result] : pass) {
      *result = total_of(result->name, definition, rest.first(definition.parts.size()));
      rest = rest.subspan(definition.parts.size());
    }
    return true;
  }

  [[nodiscard]] CounterValue total_of(const std::string& name, const amd::Definition& definition,
                                      std::span<const amd::Reading> readings) const {
    double total = 0;
    for (const auto& [status, value] : readings) {
      if (status != CL_SUCCESS) {
        return {
            name, CounterStatus::failed, {}, "clGetPerfCounterInfoAMD gave " + error_name(status)};
      }
      total += static_cast<double>(value);
    }
    // PAL's profiling clock mode is such a state, but ROCr's does nothing.
    if (total == 0 && table_.needs_stable_power() && !is_pal_) {
      return {name, CounterStatus::partial, total,
              "this GPU may count nothing outside a stable power state; set one with "
              "amd-smi set -l stable_std"};
    }
    return {name, definition.shortfall.empty() ? CounterStatus::ok : CounterStatus::partial,
            std::round(total / static_cast<double>(definition.divisor)), definition.shortfall};
  }

  [[nodiscard]] std::string no_counters_for_gpu() const {
    return fmt::format(
        "this driver has no counters for the GPU {}; AMD's OpenCL on ROCm has them for gfx9 and "
        "gfx10",
        table_.architecture());
  }

  /// Throws Unsupported if the GPU has no counters. The extension's functions exist on every GPU,
  /// so only an attempt to begin counting tells.
  void require_any_counter(cl_command_queue queue) const {
    if (amd::count_pass(extension_, context_->device(), queue, {amd::clock_counter}, [] {})) {
      return;
    }
    throw Unsupported{
        table_.is_known_to_rocr() && !is_pal_
            ? fmt::format("counters on {} need libhsa-amd-aqlprofile64.so, which ROCm could not "
                          "load; install hsa-amd-aqlprofile",
                          table_.architecture())
            : no_counters_for_gpu(),
        vendor_error(CL_INVALID_OPERATION, "clEnqueueBeginPerfCounterAMD")};
  }

  const Context* context_;
  amd::Extension extension_;
  bool is_pal_;
  amd::CounterTable table_;
};

}  // namespace

std::unique_ptr<backend::Counters> open_counters(const Context& context) {
  return std::make_unique<Counters>(context);
}

}  // namespace gpx::opencl
