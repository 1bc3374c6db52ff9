#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "tests/icd/support/handle.hpp"
#include "tests/icd/support/query.hpp"

namespace gpx::test {

using Values = std::vector<cl_uint>;
using Events = std::vector<cl_event>;
using Devices = std::vector<cl_device_id>;

/// An origin, a region or a range, which passes for a pointer to its three numbers.
struct Xyz : std::array<std::size_t, 3> {
  explicit Xyz(std::size_t x = 0, std::size_t y = 0, std::size_t z = 0) : array{x, y, z} {}
  operator const std::size_t*() const { return data(); }  // NOLINT(*-explicit-constructor)
};

/// The loader's first platform, and its devices.
cl_platform_id the_platform();
const Devices& all_devices();

/// The source of the kernels that most tests share, since each build takes a second.
extern const char* const shared_source;
/// A context of the first device, and its programs. They last until the process ends.
cl_context shared_context();
cl_program shared_program();
cl_program image_program();

Context make_context(const Devices& devices);
Queue make_queue(cl_context context, cl_device_id device, cl_command_queue_properties flags = 0);
Memory make_buffer(cl_context context, Values values, cl_mem_flags flags = 0);
/// `first` and `count` are in values.
Memory make_sub_buffer(cl_mem parent, std::size_t first, std::size_t count, cl_mem_flags flags = 0);
Event make_user_event(cl_context context);
Program make_program(cl_context context, const std::string& source);
/// Throws with the log if the build fails.
Program build_program(cl_context context, const std::string& source, const char* options = nullptr);

/// Returns the call's code. A Handle has the size and the bytes of its raw handle.
template <typename T>
cl_int offer_argument(cl_kernel kernel, cl_uint index, const T& value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression)
  return clSetKernelArg(kernel, index, sizeof(T), static_cast<const void*>(&value));
}

template <typename T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  check(offer_argument(kernel, index, value));
}

template <typename... Arguments>
Kernel make_kernel(cl_program program, const std::string& name, const Arguments&... arguments) {
  Kernel kernel{clCreateKernel(program, name.c_str(), Gives{})};
  [[maybe_unused]] cl_uint index = 0;
  (set_argument(kernel, index++, arguments), ...);
  return kernel;
}

Event launch(cl_command_queue queue, cl_kernel kernel, std::size_t items, const Events& waits = {});
Event marker(cl_command_queue queue, const Events& waits = {});
void wait_for(cl_event event);
cl_int status_of(cl_event event);
Values contents(cl_command_queue queue, cl_mem buffer);

/// `first`, `first + 1`, and so on.
Values counting(std::size_t count, cl_uint first = 0);
/// The alignment of a sub-buffer on every device, in values.
std::size_t sub_buffer_step();
bool has_extension(cl_device_id device, const std::string& name);
/// The driver passes on what PoCL's compiler does and says, even where that breaks the
/// specification.
bool is_on_pocl(cl_device_id device);
/// Polls, for what a driver may do on a thread of its own. False if it does not happen in time.
bool eventually(const std::function<bool()>& condition);
/// Gives something that must not happen the time to.
void pause_briefly();

class DriverTest : public ::testing::Test {
 protected:
  template <typename... Arguments>
  static Kernel kernel(const std::string& name, const Arguments&... arguments) {
    return make_kernel(shared_program(), name, arguments...);
  }

  cl_device_id device = all_devices().front();
  cl_context context = shared_context();
  Queue queue = make_queue(context, device);
};

}  // namespace gpx::test
