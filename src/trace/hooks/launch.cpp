#include "src/trace/hooks/launch.hpp"

#include <map>
#include <mutex>
#include <optional>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/pause.hpp"

namespace gpx::trace {
namespace {

constexpr const char* launch_is_not_inspected = "a launch was not inspected";

/// The host holds up to five copies of a launch's memory.
constexpr std::size_t max_argument_bytes = std::size_t{2} << 30;

struct LaunchCounts {
  std::mutex mutex;
  std::map<std::string, std::uint64_t> of_kernel;
};

std::uint64_t count_launch(const std::string& name) {
  auto& [mutex, of_kernel] = lasting<LaunchCounts>();
  const std::scoped_lock lock{mutex};
  return ++of_kernel[name];
}

std::vector<std::size_t> sizes_at(const std::size_t* sizes, cl_uint dimensions) {
  return {sizes, sizes != nullptr ? sizes + dimensions : sizes};
}

/// If it pauses the program, the caller keeps `pause` until the program's own launch is enqueued.
void inspect(Launch launch, std::optional<Pause>& pause) {
  launch.name = name_of(launch.kernel);
  launch.number = count_launch(launch.name);
  if (settings().saves_binaries && launch.number == 1) {
    quietly("registers are missing", [&] { save_binary(launch); });
  }
  const bool is_captured =
      launch.name == settings().captured_kernel && launch.number == settings().captured_launch;
  if (!is_captured && settings().check == CheckRole::none) {
    return;
  }
  launch.arguments = arguments_of(launch.kernel);
  launch.why_not_idle = pause.emplace().obstacle();
  if (is_captured) {
    quietly("the capture failed", [&] { capture_launch(launch); });
  }
  if (settings().check != CheckRole::none) {
    check_launch(launch);
  }
}

}  // namespace

std::string Launch::obstacle() const {
  if (!why_not_idle.empty()) {
    return std::string{why_not_idle};
  }
  std::size_t bytes = 0;
  for (const auto& argument : arguments) {
    if (argument.kind == Argument::Kind::unknown) {
      return "an argument is not set, or is shared virtual memory";
    }
    bytes += argument.memory ? argument.memory->bytes() : 0;
  }
  return bytes > max_argument_bytes ? "its arguments hold more than 2 GiB" : "";
}

Contents Launch::read() const {
  Contents contents;
  for (const auto& argument : arguments) {
    contents.push_back(argument.memory ? argument.memory->read(queue) : "");
  }
  return contents;
}

void Launch::write(const Contents& wanted, const Contents& present) const {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (wanted[index] != present[index]) {
      arguments[index].memory->write(queue, wanted[index]);
    }
  }
}

Contents Launch::run() const {
  const auto or_null = [](const auto& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
  check(runtime().clEnqueueNDRangeKernel(queue, kernel, static_cast<cl_uint>(global.size()),
                                         or_null(offset), global.data(), or_null(local), 0, nullptr,
                                         nullptr),
        "clEnqueueNDRangeKernel");
  check(runtime().clFinish(queue), "clFinish");
  return read();
}

void inspect_launches(cl_icd_dispatch& table) {
  GPX_HOOK(clEnqueueNDRangeKernel,
           [](const char*, auto next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, const std::size_t* local,
              auto... rest) {
             std::optional<Pause> pause;
             if (kernel != nullptr && global != nullptr && dimensions >= 1 && dimensions <= 3) {
               quietly(launch_is_not_inspected, [&] {
                 inspect({.queue = queue,
                          .kernel = kernel,
                          .global = sizes_at(global, dimensions),
                          .local = sizes_at(local, dimensions),
                          .offset = sizes_at(offset, dimensions)},
                         pause);
               });
             }
             return next(queue, kernel, dimensions, offset, global, local, rest...);
           });

  GPX_HOOK(clEnqueueTask,
           [](const char*, auto next, cl_command_queue queue, cl_kernel kernel, auto... rest) {
             std::optional<Pause> pause;
             if (kernel != nullptr) {
               quietly(launch_is_not_inspected, [&] {
                 inspect({.queue = queue, .kernel = kernel, .global = {1}, .local = {1}}, pause);
               });
             }
             return next(queue, kernel, rest...);
           });
}

}  // namespace gpx::trace
