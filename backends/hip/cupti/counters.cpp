#include <cupti_target.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "backends/hip/cupti/call.hpp"
#include "backends/hip/cupti/entry.hpp"
#include "backends/hip/cupti/range.hpp"

namespace gpx::cupti {
namespace {

struct Alias {
  std::string_view portable_name;
  const char* metric;
};

constexpr std::array aliases{
    Alias{"waves", "smsp__warps_launched.sum"},
    Alias{"gpu_cycles", "gpc__cycles_elapsed.max"},
    Alias{"busy_cycles", "sm__cycles_active.max"},
    Alias{"vector_instructions", "smsp__inst_executed.sum"},
    Alias{"scalar_instructions", "smsp__inst_executed_pipe_uniform.sum"},
    Alias{"local_instructions", "smsp__sass_inst_executed_op_shared.sum"},
    Alias{"local_bank_conflicts", "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum"},
    Alias{"l2_hits", "lts__t_sectors_lookup_hit.sum"},
    Alias{"l2_misses", "lts__t_sectors_lookup_miss.sum"}};

/// NVIDIA's metric for a name; one with no roll-up stands for its sum. Empty if there is none.
std::string metric_for(const std::string& name, const Metrics& metrics) {
  const auto* alias = std::ranges::find(aliases, name, &Alias::portable_name);
  for (const auto& metric : {alias != aliases.end() ? alias->metric : name, name + ".sum"}) {
    if (metrics.has(metric)) {
      return metric;
    }
  }
  return "";
}

class Counters final : public backend::Counters {
 public:
  explicit Counters(int device) {
    if (cuCtxGetCurrent(&context_) != CUDA_SUCCESS || context_ == nullptr) {
      throw RuntimeError{"there is no CUDA context to read counters in"};
    }
    auto start = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Initialize_Params);
    if (const auto status = cuptiProfilerInitialize(&start); status != CUPTI_SUCCESS) {
      const auto error = vendor_error(status, "cuptiProfilerInitialize");
      throw Unsupported{
          "CUPTI cannot profile on this machine, or another profiler is attached: " + error.name,
          error};
    }
    auto chip = GPX_CUPTI_PARAMETERS(CUpti_Device_GetChipName_Params);
    chip.deviceIndex = static_cast<std::size_t>(device);
    GPX_CUPTI_CALL(cuptiDeviceGetChipName, chip);
    chip_ = chip.pChipName;

    auto available = GPX_CUPTI_PARAMETERS(CUpti_Profiler_GetCounterAvailability_Params);
    available.ctx = context_;
    GPX_CUPTI_CALL(cuptiProfilerGetCounterAvailability, available);
    availability_.resize(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = availability_.data();
    GPX_CUPTI_CALL(cuptiProfilerGetCounterAvailability, available);
  }

  std::vector<CounterInfo> list() override {
    const Metrics metrics{chip_, availability_};
    std::vector<CounterInfo> counters;
    for (const auto& [name, metric] : aliases) {
      if (metrics.has(metric)) {
        counters.push_back({std::string{name}, metric});
      }
    }
    for (const auto& name : metrics.base_names()) {
      counters.push_back({name});
    }
    return counters;
  }

  std::vector<CounterValue> count(backend::Queue& /*queue*/, const std::vector<std::string>& names,
                                  const std::function<void()>& run_pass) override {
    Metrics metrics{chip_, availability_};
    std::vector<std::string> resolved(names.size());
    std::vector<const char*> known;
    for (std::size_t index = 0; index < names.size(); ++index) {
      resolved[index] = metric_for(names[index], metrics);
      if (!resolved[index].empty()) {
        known.push_back(resolved[index].c_str());
      }
    }
    const auto numbers =
        known.empty() ? std::vector<double>{}
                      : metrics.evaluate(known, profile_range(context_, metrics.schedule(known),
                                                              known, run_pass));
    auto number = numbers.begin();
    std::vector<CounterValue> values;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (resolved[index].empty()) {
        values.push_back(
            {.name = names[index],
             .reason = chip_ + " has no such counter; gpx-info --format json lists the names"});
      } else if (const auto value = *number++; std::isfinite(value)) {
        values.push_back({names[index], CounterStatus::ok, value});
      } else {
        values.push_back({names[index], CounterStatus::failed, {}, "CUPTI gave no value"});
      }
    }
    return values;
  }

 private:
  CUcontext context_ = nullptr;
  std::string chip_;
  Blob availability_;
};

}  // namespace
}  // namespace gpx::cupti

gpx::backend::Counters* gpx_cupti_create(int device) {
  return new gpx::cupti::Counters{device};
}
