// AMD's performance counter extension. A call out of the safe order ends the process.
//
// GPX_TEST_COUNTERS names what goes wrong: no-aqlprofile, stuck, miscounts or not-available.
// GPX_TEST_CALLS names a file of the calls that must come, one a line, and no others.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <deque>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/doubles/faults.hpp"
#include "tests/doubles/opencl/layer.hpp"

namespace gpx::doubles {
namespace {

struct Counter {
  cl_ulong block = 0;
  cl_ulong index = 0;
  cl_ulong event = 0;
  enum class Stage { created, refused, counting, ended } stage = Stage::created;
  cl_ulong waves = 0;
};
using enum Counter::Stage;

void require(bool holds, const std::string& breach) {
  if (!holds) {
    fmt::print(stderr, "OpenCL layer: {}\n", breach);
    std::abort();
  }
}

struct State {
  State() {
    if (const auto file = base::environment_variable("GPX_TEST_CALLS")) {
      const auto lines = base::split(base::trim(base::read_file(*file)), '\n');
      expected.emplace(lines.begin(), lines.end());
    }
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    require(live_counters == 0, "a counter was never released");
    require(clock_mode == 0, "the clock mode was not restored");
  }

  std::optional<std::deque<std::string>> expected;
  int live_counters = 0;
  cl_uint clock_mode = 0;
  std::vector<Counter*> counting;
};

State& state() {
  static State state;
  return state;
}

cl_icd_dispatch runtime;
std::atomic<cl_ulong> launched_waves;

void receive(const std::string& call) {
  if (auto& expected = state().expected) {
    require(!expected->empty(), "unexpected " + call);
    require(expected->front() == call, fmt::format("expected {}, got {}", expected->front(), call));
    expected->pop_front();
    // Now, since a worker that has failed is killed.
    if (expected->empty()) {
      fmt::print(stderr, "OpenCL layer got every call\n");
    }
  }
}

bool goes_wrong(std::string_view way) {
  return base::environment_variable("GPX_TEST_COUNTERS") == way;
}

bool is_gfx9() {
  return played_architecture().starts_with("gfx9");
}

/// The first index of the block that holds the registers, and how many it has. None if unmapped.
std::pair<cl_ulong, int> registers_of(cl_ulong block) {
  const cl_ulong sq = is_gfx9() ? 14 : 15;
  if (block >= sq && block < sq + 8) {
    return {sq, 8};
  }
  const bool is_l2 =
      is_gfx9() ? block >= 41 && block <= 56 : block >= 108 && block <= 131 && plays_pal();
  if (is_l2) {
    return {block, 4};
  }
  return {block, block <= (is_gfx9() ? 97U : 107U) ? 2 : 0};
}

bool can_begin(std::span<Counter*> counters) {
  const bool is_known = is_gfx9() || played_architecture().starts_with("gfx10");
  std::map<cl_ulong, int> used;
  return (plays_pal() || (is_known && !goes_wrong("no-aqlprofile"))) &&
         std::ranges::all_of(counters, [&](const Counter* counter) {
           const auto [bank, registers] = registers_of(counter->block);
           return ++used[bank] <= registers && counter->event < 512;
         });
}

cl_int end_with(cl_command_queue queue, cl_event* event, cl_int status) {
  cl_context context = nullptr;
  runtime.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                static_cast<void*>(&context), nullptr);
  if (event != nullptr) {
    *event = runtime.clCreateUserEvent(context, nullptr);
    runtime.clSetUserEventStatus(*event, status);
  }
  return CL_SUCCESS;
}

Counter* create(cl_device_id /*device*/, const cl_ulong* properties, cl_int* status) {
  std::map<cl_ulong, cl_ulong> values;
  for (; *properties != 0; properties += 2) {
    require(*properties < 6, "an unknown property");
    values[properties[0]] = properties[1];
  }
  receive(fmt::format("create {}:{}:{}", values[3], values[4], values[5]));
  if (injected_fault("clCreatePerfCounterAMD")) {
    return nullptr;  // With the status unwritten.
  }
  ++state().live_counters;
  *status = CL_SUCCESS;
  return new Counter{values[3], values[4], values[5]};
}

cl_int release(Counter* counter) {
  receive("release");
  require(counter->stage != counting, "a release before End");
  --state().live_counters;
  delete counter;
  return CL_SUCCESS;
}

cl_int begin(cl_command_queue queue, cl_uint count, Counter** list, cl_uint /*waits*/,
             const cl_event* /*wait_list*/, cl_event* event) {
  receive(fmt::format("begin {}", count));
  require(event != nullptr, "a Begin with no event cannot tell of a failure");
  require(state().counting.empty(), "a second Begin before End");
  if (const auto fault = injected_fault("clEnqueueBeginPerfCounterAMD")) {
    return *fault;
  }
  const std::span counters{list, count};
  const bool begins = can_begin(counters);
  for (auto* counter : counters) {
    counter->stage = begins ? counting : refused;
  }
  state().counting.assign(list, list + (begins ? count : 0));
  launched_waves = 0;
  return end_with(queue, event, begins ? CL_COMPLETE : CL_INVALID_OPERATION);
}

cl_int end(cl_command_queue queue, cl_uint count, Counter** list, cl_uint /*waits*/,
           const cl_event* /*wait_list*/, cl_event* event) {
  receive(fmt::format("end {}", count));
  require(std::ranges::equal(std::span{list, count}, state().counting),
          "an End that matches no successful Begin");
  for (auto* counter : std::exchange(state().counting, {})) {
    counter->stage = ended;
    counter->waves = launched_waves;
  }
  return injected_fault("clEnqueueEndPerfCounterAMD").value_or(CL_SUCCESS) == CL_SUCCESS
             ? end_with(queue, event, CL_COMPLETE)
             : CL_OUT_OF_HOST_MEMORY;
}

/// Counters other than the waves read 1000 times their block, plus their event.
cl_int get_info(Counter* counter, cl_uint key, std::size_t size, void* value,
                std::size_t* /*size_out*/) {
  receive("read");
  require(counter->stage == ended, "a read before End, which gives a wrong number");
  require(key == 2 && size == sizeof(cl_ulong), "a read of something other than the data");
  if (goes_wrong("not-available")) {
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  }
  const cl_ulong other = goes_wrong("stuck") ? 0 : (counter->block * 1000) + counter->event;
  const bool is_waves = counter->block == (is_gfx9() ? 14U : 15U) && counter->event == 4;
  const cl_ulong data = is_waves ? counter->waves + (goes_wrong("miscounts") ? 1 : 0) : other;
  std::memcpy(value, &data, size);
  return CL_SUCCESS;
}

struct ClockMode {
  cl_uint mode;
};

cl_int set_clock_mode(cl_device_id /*device*/, ClockMode input, void* /*ratios*/) {
  receive(fmt::format("clock {}", input.mode));
  state().clock_mode = input.mode;
  return injected_fault("clSetDeviceClockModeAMD").value_or(CL_SUCCESS);
}

void* entry_point(const std::string& name) {
  const std::map<std::string, void*> entries{
      {"clCreatePerfCounterAMD", reinterpret_cast<void*>(create)},
      {"clReleasePerfCounterAMD", reinterpret_cast<void*>(release)},
      {"clEnqueueBeginPerfCounterAMD", reinterpret_cast<void*>(begin)},
      {"clEnqueueEndPerfCounterAMD", reinterpret_cast<void*>(end)},
      {"clGetPerfCounterInfoAMD", reinterpret_cast<void*>(get_info)},
      {"clSetDeviceClockModeAMD", reinterpret_cast<void*>(set_clock_mode)}};
  return entries.contains(name) ? entries.at(name) : nullptr;
}

void count_waves(cl_uint dimensions, const std::size_t* global, const std::size_t* local) {
  std::size_t groups = 1;
  std::size_t group_size = 1;
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    groups *= global[axis] / local[axis];
    group_size *= local[axis];
  }
  launched_waves += groups * ((group_size + played_wave_size() - 1) / played_wave_size());
}

}  // namespace

void offer_counters(cl_icd_dispatch& table) {
  runtime = table;
  wrap<&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform>(
      table, [](auto next, auto platform, const char* name) {
        auto* const own = entry_point(name);
        return own != nullptr ? own : next(platform, name);
      });
  wrap<&cl_icd_dispatch::clEnqueueNDRangeKernel>(
      table, [](auto next, auto queue, auto kernel, auto dimensions, auto offset, auto global,
                auto local, auto... events) {
        if (local != nullptr) {
          count_waves(dimensions, global, local);
        }
        return next(queue, kernel, dimensions, offset, global, local, events...);
      });
}

}  // namespace gpx::doubles
