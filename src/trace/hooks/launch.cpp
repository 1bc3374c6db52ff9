#include "src/trace/hooks/launch.hpp"

#include <map>
#include <mutex>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"

namespace gpx::trace {
namespace {

constexpr const char* launch_is_not_inspected = "a launch was not inspected";

/// The host holds up to five copies of a launch's memory.
constexpr std::size_t max_argument_bytes = std::size_t{2} << 30;

struct Inspections {
  /// Recursive, since a wait may call the program's callbacks, which may launch.
  std::recursive_mutex mutex;
  std::map<std::string, std::uint64_t> launches_of_kernel;
};

std::vector<std::size_t> sizes_at(const std::size_t* sizes, cl_uint dimensions) {
  return {sizes, sizes != nullptr ? sizes + dimensions : sizes};
}

void inspect(Launch launch, cl_uint wait_count, const cl_event* wait_list) {
  auto& [mutex, launches_of_kernel] = lasting<Inspections>();
  const std::scoped_lock lock{mutex};
  launch.name = name_of(launch.kernel);
  launch.number = ++launches_of_kernel[launch.name];
  if (settings().saves_binaries && launch.number == 1) {
    quietly("registers are missing", [&] { save_binary(launch.kernel, launch.name); });
  }
  const bool is_captured =
      launch.name == settings().captured_kernel && launch.number == settings().captured_launch;
  if (!is_captured && settings().check == CheckRole::none) {
    return;
  }
  launch.arguments = arguments_of(launch.kernel);
  if (!has_open_user_event()) {
    if (wait_count != 0 && wait_list != nullptr) {
      runtime().clWaitForEvents(wait_count, wait_list);
    }
    runtime().clFinish(launch.queue);
  }
  if (is_captured) {
    quietly("the capture failed", [&] { capture_launch(launch); });
  }
  if (settings().check != CheckRole::none) {
    check_launch(launch);
  }
}

}  // namespace

std::string Launch::obstacle() const {
  if (has_open_user_event()) {
    return "a user event was open, so its inputs could not be waited for";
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
              cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
             if (kernel != nullptr && global != nullptr && dimensions >= 1 && dimensions <= 3) {
               quietly(launch_is_not_inspected, [&] {
                 inspect({.queue = queue,
                          .kernel = kernel,
                          .global = sizes_at(global, dimensions),
                          .local = sizes_at(local, dimensions),
                          .offset = sizes_at(offset, dimensions)},
                         wait_count, wait_list);
               });
             }
             return next(queue, kernel, dimensions, offset, global, local, wait_count, wait_list,
                         event);
           });

  GPX_HOOK(clEnqueueTask, [](const char*, auto next, cl_command_queue queue, cl_kernel kernel,
                             cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    if (kernel != nullptr) {
      quietly(launch_is_not_inspected, [&] {
        inspect({.queue = queue, .kernel = kernel, .global = {1}, .local = {1}}, wait_count,
                wait_list);
      });
    }
    return next(queue, kernel, wait_count, wait_list, event);
  });
}

}  // namespace gpx::trace
