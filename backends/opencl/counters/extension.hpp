// AMD's performance counter extension, which no installed header declares.
#pragma once

#include "backends/opencl/api.hpp"

namespace gpx::opencl::amd {

using CounterHandle = struct CounterObject*;

inline constexpr cl_uint counter_data = 2;
inline constexpr cl_ulong block_index = 3;
inline constexpr cl_ulong counter_index = 4;
inline constexpr cl_ulong event_index = 5;

struct ClockMode {
  cl_uint mode;
};
inline constexpr ClockMode default_clocks{0};
inline constexpr ClockMode profiling_clocks{2};

struct ClockRatios {
  cl_float memory;
  cl_float engine;
};

using Enqueue = cl_int(CL_API_CALL*)(cl_command_queue, cl_uint, CounterHandle*, cl_uint,
                                     const cl_event*, cl_event*);

struct Extension {
  CounterHandle(CL_API_CALL* create)(cl_device_id, cl_ulong*, cl_int*);
  cl_int(CL_API_CALL* release)(CounterHandle);
  Enqueue begin;
  Enqueue end;
  cl_int(CL_API_CALL* get_info)(CounterHandle, cl_uint, size_t, void*, size_t*);
  cl_int(CL_API_CALL* set_clock_mode)(cl_device_id, ClockMode, ClockRatios*);
};

}  // namespace gpx::opencl::amd
