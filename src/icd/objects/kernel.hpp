#pragma once

#include <mutex>

#include <gpx/arguments.hpp>

#include "src/icd/objects/program.hpp"
#include "src/icd/schedule/command.hpp"

namespace gpx::icd {

class Kernel : public ObjectOf<cl_kernel, CL_INVALID_KERNEL> {
 public:
  Kernel(std::shared_ptr<Program> program, const std::string& name);

  [[nodiscard]] Program& program() const { return *program_; }
  [[nodiscard]] std::shared_ptr<Kernel> clone() const;

  /// Empty if the program is not built for that device.
  [[nodiscard]] const gpx::Kernel& on(Place place) const { return built_[place]; }
  /// For what is the same on every device.
  [[nodiscard]] const KernelInfo& info() const { return *info_; }
  [[nodiscard]] const Parameter& parameter(cl_uint index) const;

  void set_argument(cl_uint index, std::size_t size, const void* value);
  /// The local memory of the kernel's own arrays, and of the arguments that are set.
  [[nodiscard]] std::size_t local_bytes(Place place) const;
  /// The arguments as they are now. Adds their memory objects to `uses`.
  [[nodiscard]] Arguments arguments_on(Place place, std::vector<Use>& uses) const;

 private:
  struct Slot {
    bool is_set = false;
    std::size_t local_bytes = 0;
    /// OpenCL lets a program free memory that is still some kernel's argument.
    std::optional<std::weak_ptr<Memory>> memory{};
    bool may_write = false;
  };

  Slot memory_slot(cl_uint index, std::size_t size, const void* value);
  void set_sampler(cl_uint index, std::size_t size, const void* value);

  std::shared_ptr<Program> program_;
  std::shared_ptr<const std::vector<gpx::Program>> executables_;
  std::vector<gpx::Kernel> built_;  ///< By place.
  const KernelInfo* info_ = nullptr;
  mutable std::mutex mutex_;
  std::vector<Slot> slots_;
  Arguments values_;  ///< All but the memory objects, which differ between devices.
};

bool has_qualifier(const Parameter& parameter, std::string_view qualifier);

}  // namespace gpx::icd
