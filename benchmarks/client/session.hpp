#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

namespace client {

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Throws unless `status` is `CL_SUCCESS`.
void check(cl_int status, const char* call);

/// Calls `run` a few times to warm up, and then `runs` times, or with 0, for half a second or more.
double median_seconds(const std::function<void()>& run, std::size_t runs = 0);

void print_figure(const std::string& name, const char* unit, double value);

template <typename Value>
void set_argument(const Owned<cl_kernel>& kernel, cl_uint index, const Value& value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
  check(clSetKernelArg(kernel.get(), index, sizeof(Value), static_cast<const void*>(&value)),
        "clSetKernelArg");
}

/// A context and an in-order queue on one device.
class Session {
 public:
  explicit Session(cl_device_id device);

  [[nodiscard]] bool is_cpu() const;
  [[nodiscard]] cl_command_queue queue() const { return queue_.get(); }
  [[nodiscard]] Owned<cl_kernel> build(const char* source, const char* name) const;
  [[nodiscard]] Owned<cl_mem> buffer(std::span<const std::byte> contents) const;

  void launch(const Owned<cl_kernel>& kernel, std::size_t items, cl_event* event = nullptr) const;
  void read(const Owned<cl_mem>& buffer, std::span<std::byte> to) const;
  void finish() const;

 private:
  cl_device_id device_;
  Owned<cl_context> context_{nullptr, clReleaseContext};
  Owned<cl_command_queue> queue_{nullptr, clReleaseCommandQueue};
};

}  // namespace client
