#include "backends/hip/cupti/metrics.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "backends/hip/cupti/call.hpp"

namespace gpx::cupti {
namespace {

constexpr std::array metric_types{CUPTI_METRIC_TYPE_COUNTER, CUPTI_METRIC_TYPE_RATIO,
                                  CUPTI_METRIC_TYPE_THROUGHPUT};

std::span<const char*> names_of_type(CUpti_Profiler_Host_Object* host, CUpti_MetricType type) {
  auto query = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_GetBaseMetrics_Params);
  query.pHostObject = host;
  query.metricType = type;
  GPX_CUPTI_CALL(cuptiProfilerHostGetBaseMetrics, query);
  return {query.ppMetricNames, query.numMetrics};
}

}  // namespace

Metrics::Metrics(const std::string& chip, const Blob& availability) {
  auto open = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_Initialize_Params);
  open.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
  open.pChipName = chip.c_str();
  open.pCounterAvailabilityImage = availability.empty() ? nullptr : availability.data();
  GPX_CUPTI_CALL(cuptiProfilerHostInitialize, open);
  host_ = {open.pHostObject, [](CUpti_Profiler_Host_Object* host) {
             auto close = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_Deinitialize_Params);
             close.pHostObject = host;
             cuptiProfilerHostDeinitialize(&close);
           }};
}

std::vector<std::string> Metrics::base_names() const {
  std::vector<std::string> names;
  for (const auto type : metric_types) {
    std::ranges::copy(names_of_type(host_.get(), type), std::back_inserter(names));
  }
  return names;
}

bool Metrics::has(const std::string& name) const {
  for (const auto type : metric_types) {
    const auto names = names_of_type(host_.get(), type);
    const auto found = std::ranges::find_if(
        names, [&](const char* base) { return name.starts_with(std::string{base} + "."); });
    if (found == names.end()) {
      continue;
    }
    const std::string base = *found;
    auto query = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_GetSubMetrics_Params);
    query.pHostObject = host_.get();
    query.metricType = type;
    query.pMetricName = base.c_str();
    GPX_CUPTI_CALL(cuptiProfilerHostGetSubMetrics, query);
    return std::ranges::any_of(std::span{query.ppSubMetrics, query.numOfSubmetrics},
                               [&](const char* roll_up) { return name == base + roll_up; });
  }
  return false;
}

Blob Metrics::schedule(std::vector<const char*> names) {
  auto add = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_ConfigAddMetrics_Params);
  add.pHostObject = host_.get();
  add.ppMetricNames = names.data();
  add.numMetrics = names.size();
  GPX_CUPTI_CALL(cuptiProfilerHostConfigAddMetrics, add);

  auto size = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_GetConfigImageSize_Params);
  size.pHostObject = host_.get();
  GPX_CUPTI_CALL(cuptiProfilerHostGetConfigImageSize, size);

  Blob passes(size.configImageSize);
  auto fetch = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_GetConfigImage_Params);
  fetch.pHostObject = host_.get();
  fetch.configImageSize = passes.size();
  fetch.pConfigImage = passes.data();
  GPX_CUPTI_CALL(cuptiProfilerHostGetConfigImage, fetch);
  return passes;
}

std::vector<double> Metrics::evaluate(std::vector<const char*> names, const Blob& data) const {
  std::vector<double> values(names.size());
  auto query = GPX_CUPTI_PARAMETERS(CUpti_Profiler_Host_EvaluateToGpuValues_Params);
  query.pHostObject = host_.get();
  query.pCounterDataImage = data.data();
  query.counterDataImageSize = data.size();
  query.ppMetricNames = names.data();
  query.numMetrics = names.size();
  query.pMetricValues = values.data();
  GPX_CUPTI_CALL(cuptiProfilerHostEvaluateToGpuValues, query);
  return values;
}

}  // namespace gpx::cupti
