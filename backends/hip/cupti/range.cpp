#include "backends/hip/cupti/range.hpp"

#include <cupti_range_profiler.h>

#include <memory>

#include "backends/hip/cupti/call.hpp"

namespace gpx::cupti {
namespace {

using Profiler = CUpti_RangeProfiler_Object;

#define PARAMETERS_FOR(profiler, Step) \
  with_profiler(GPX_CUPTI_PARAMETERS(CUpti_RangeProfiler_##Step##_Params), profiler)

auto with_profiler(auto parameters, Profiler* profiler) {
  parameters.pRangeProfilerObject = profiler;
  return parameters;
}

std::shared_ptr<Profiler> enable_profiler(CUcontext context) {
  auto enable = PARAMETERS_FOR(nullptr, Enable);
  enable.ctx = context;
  GPX_CUPTI_CALL(cuptiRangeProfilerEnable, enable);
  return {enable.pRangeProfilerObject, [](Profiler* profiler) {
            auto disable = PARAMETERS_FOR(profiler, Disable);
            cuptiRangeProfilerDisable(&disable);
          }};
}

Blob create_counter_data(Profiler* profiler, std::vector<const char*>& names) {
  auto size = PARAMETERS_FOR(profiler, GetCounterDataSize);
  size.pMetricNames = names.data();
  size.numMetrics = names.size();
  size.maxNumOfRanges = 1;
  size.maxNumRangeTreeNodes = 1;
  GPX_CUPTI_CALL(cuptiRangeProfilerGetCounterDataSize, size);

  Blob data(size.counterDataSize);
  auto clear = PARAMETERS_FOR(profiler, CounterDataImage_Initialize);
  clear.counterDataSize = data.size();
  clear.pCounterData = data.data();
  GPX_CUPTI_CALL(cuptiRangeProfilerCounterDataImageInitialize, clear);
  return data;
}

void configure(Profiler* profiler, const Blob& passes, Blob& data) {
  auto settings = PARAMETERS_FOR(profiler, SetConfig);
  settings.configSize = passes.size();
  settings.pConfig = passes.data();
  settings.counterDataImageSize = data.size();
  settings.pCounterDataImage = data.data();
  settings.range = CUPTI_UserRange;
  settings.replayMode = CUPTI_UserReplay;
  settings.maxRangesPerPass = 1;
  settings.numNestingLevels = 1;
  settings.minNestingLevel = 1;
  settings.targetNestingLevel = 1;
  GPX_CUPTI_CALL(cuptiRangeProfilerSetConfig, settings);
}

/// Returns whether this was the last pass.
bool profile_pass(Profiler* profiler, const std::function<void()>& run_pass) {
  auto start = PARAMETERS_FOR(profiler, Start);
  auto push = PARAMETERS_FOR(profiler, PushRange);
  auto pop = PARAMETERS_FOR(profiler, PopRange);
  auto stop = PARAMETERS_FOR(profiler, Stop);
  push.pRangeName = "gpx";
  GPX_CUPTI_CALL(cuptiRangeProfilerStart, start);
  try {
    GPX_CUPTI_CALL(cuptiRangeProfilerPushRange, push);
    run_pass();
  } catch (...) {
    cuptiRangeProfilerPopRange(&pop);
    cuptiRangeProfilerStop(&stop);
    throw;
  }
  GPX_CUPTI_CALL(cuptiRangeProfilerPopRange, pop);
  GPX_CUPTI_CALL(cuptiRangeProfilerStop, stop);
  return stop.isAllPassSubmitted != 0;
}

}  // namespace

Blob profile_range(CUcontext context, const Blob& passes, std::vector<const char*> names,
                   const std::function<void()>& run_pass) {
  // Declared first, so that it outlives the profiler, which writes to it.
  Blob data;
  const auto profiler = enable_profiler(context);
  data = create_counter_data(profiler.get(), names);
  configure(profiler.get(), passes, data);
  while (!profile_pass(profiler.get(), run_pass)) {
  }
  auto decode = PARAMETERS_FOR(profiler.get(), DecodeData);
  GPX_CUPTI_CALL(cuptiRangeProfilerDecodeData, decode);
  if (decode.numOfRangeDropped != 0) {
    throw RuntimeError{"CUPTI dropped the counts; another profiler may be using the GPU"};
  }
  return data;
}

}  // namespace gpx::cupti
