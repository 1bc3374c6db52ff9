#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "src/icd/objects/context.hpp"
#include "src/icd/objects/units.hpp"

namespace gpx::icd {

/// What a program is on one device. It has an executable, or units, or neither.
struct Build {
  cl_build_status status = CL_BUILD_NONE;
  std::string options{};
  std::string log{};
  gpx::Program executable{};
  Units units{};
  /// `-cl-kernel-arg-info` was among the options of the build, or of a unit that it linked.
  bool tells_arguments = false;

  [[nodiscard]] cl_program_binary_type binary_type() const;
  /// An executable's binary is a bundle.
  [[nodiscard]] std::string binary() const;
  /// Throws CL_INVALID_BINARY if the binary is damaged, or for another device.
  static Build from_binary(const gpx::Device& device, std::string_view binary);
};

/// The errors of one of the three calls that build.
struct BuildErrors {
  cl_int options;
  cl_int failure;
};

class Program : public ObjectOf<cl_program, CL_INVALID_PROGRAM> {
 public:
  /// Makes the new build from the last one. It throws BuildError if the source is at fault.
  using Step = std::function<Build(Place place, const Build& last)>;

  /// `builds` has one for each of `places`, or is empty.
  Program(std::shared_ptr<Context> context, std::vector<Place> places,
          std::optional<std::string> source, std::vector<Build> builds = {});

  [[nodiscard]] Context& context() const { return *context_; }
  /// The program's devices.
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] const std::optional<std::string>& source() const { return source_; }
  /// Throws unless the device is one of the program's.
  [[nodiscard]] Place place_of(cl_device_id device) const;
  [[nodiscard]] Build build_on(Place place) const;

  /// Runs `step` for each place, and returns the first error. Throws if the program is being
  /// built, or has kernels.
  cl_int rebuild(const std::vector<Place>& places, const std::string& options,
                 const BuildErrors& errors, const Step& step);

  /// The executable of each of the context's devices, or an empty one. Throws if all are empty.
  /// The program cannot be built again while the result lives.
  [[nodiscard]] std::shared_ptr<const std::vector<gpx::Program>> executables();
  [[nodiscard]] std::vector<std::string> kernel_names();
  [[nodiscard]] bool tells_arguments() const;

 private:
  std::shared_ptr<Context> context_;
  std::vector<Place> places_;
  std::optional<std::string> source_;
  mutable std::mutex mutex_;
  std::vector<Build> builds_;  ///< By place.
  bool is_building_ = false;
  std::weak_ptr<const std::vector<gpx::Program>> in_use_;
};

/// Links the units, and compiles first those that came from a binary.
Build link_units(const gpx::Device& device, const std::vector<Unit>& units);

}  // namespace gpx::icd
