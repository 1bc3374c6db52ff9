#include "src/icd/objects/program.hpp"

#include <algorithm>

#include <gpx/error.hpp>

namespace gpx::icd {
namespace {

bool blames_options(const BuildError& error) {
  constexpr std::array codes{CL_INVALID_BUILD_OPTIONS, CL_INVALID_COMPILER_OPTIONS,
                             CL_INVALID_LINKER_OPTIONS};
  // On HIP there is no code, only clang's words.
  constexpr std::array phrases{"error: unknown argument", "error: unsupported option",
                               "error: invalid value '"};
  return std::ranges::count(codes, error.vendor().code) != 0 ||
         std::ranges::any_of(phrases, [&](const char* phrase) {
           return error.log().find(phrase) != std::string::npos;
         });
}

bool asks_for_argument_info(const std::string& options) {
  return options.find("-cl-kernel-arg-info") != std::string::npos;
}

/// Returns the error, and leaves its cause in the build's log.
cl_int try_step(const Program::Step& step, Place place, const BuildErrors& errors, Build& build) {
  const auto fail = [&](cl_int code, const std::string& log) {
    build = {.status = CL_BUILD_ERROR, .log = log};
    return code;
  };
  try {
    build = step(place, build);
    build.status = CL_BUILD_SUCCESS;
    return CL_SUCCESS;
  } catch (const BuildError& error) {
    return fail(blames_options(error) ? errors.options : errors.failure,
                error.log().empty() ? error.what() : error.log());
  } catch (const InvalidArgument& error) {
    return fail(errors.options, error.what());
  } catch (const Refusal& refusal) {
    return fail(refusal.code(), refusal.what());
  } catch (const std::exception& error) {
    return fail(errors.failure, error.what());
  }
}

}  // namespace

cl_program_binary_type Build::binary_type() const {
  if (executable) {
    return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  }
  if (units.all.empty()) {
    return CL_PROGRAM_BINARY_TYPE_NONE;
  }
  return units.is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

std::string Build::binary() const {
  if (executable) {
    return executable.bundle().to_bytes();
  }
  return units.all.empty() ? "" : to_binary(units);
}

Build Build::from_binary(const gpx::Device& device, std::string_view binary) {
  if (auto units = units_in(binary)) {
    return {.units = std::move(*units)};
  }
  try {
    return {.executable = device.load(Bundle::from_bytes(binary))};
  } catch (const Error& error) {
    throw Refusal{CL_INVALID_BINARY, error.what()};
  }
}

Build link_units(const gpx::Device& device, const std::vector<Unit>& units) {
  std::vector<CompiledUnit> compiled;
  compiled.reserve(units.size());
  for (const auto& unit : units) {
    compiled.push_back(unit.compiled ? unit.compiled : compile_unit(device, unit));
  }
  const auto executable = device.link(compiled);
  return {.log = executable.log(),
          .executable = executable,
          .tells_arguments = std::ranges::any_of(units, asks_for_argument_info, &Unit::options)};
}

Program::Program(std::shared_ptr<Context> context, std::vector<Place> places,
                 std::optional<std::string> source, std::vector<Build> builds)
    : context_{std::move(context)},
      places_{std::move(places)},
      source_{std::move(source)},
      builds_(context_->devices().size()) {
  for (std::size_t index = 0; index < builds.size(); ++index) {
    builds_[places_[index]] = std::move(builds[index]);
  }
}

Place Program::place_of(cl_device_id device) const {
  const auto place = context_->place_of(device);
  require(std::ranges::count(places_, place) != 0, CL_INVALID_DEVICE,
          "the device is not one of the program's");
  return place;
}

Build Program::build_on(Place place) const {
  const std::scoped_lock lock{mutex_};
  return builds_[place];
}

cl_int Program::rebuild(const std::vector<Place>& places, const std::string& options,
                        const BuildErrors& errors, const Step& step) {
  std::unique_lock lock{mutex_};
  require(!is_building_ && in_use_.expired(), CL_INVALID_OPERATION,
          "the program is being built, or has kernels");
  auto builds = builds_;
  is_building_ = true;
  for (const auto place : places) {
    builds_[place].status = CL_BUILD_IN_PROGRESS;
  }
  lock.unlock();

  cl_int first_error = CL_SUCCESS;
  for (const auto place : places) {
    const auto error = try_step(step, place, errors, builds[place]);
    builds[place].options = options;
    builds[place].tells_arguments |= asks_for_argument_info(options);
    first_error = first_error != CL_SUCCESS ? first_error : error;
  }

  lock.lock();
  builds_.swap(builds);
  is_building_ = false;
  return first_error;
}

std::shared_ptr<const std::vector<gpx::Program>> Program::executables() {
  const std::scoped_lock lock{mutex_};
  if (auto shared = in_use_.lock()) {
    return shared;
  }
  auto all = std::make_shared<std::vector<gpx::Program>>();
  for (const auto& build : builds_) {
    all->push_back(build.status == CL_BUILD_SUCCESS ? build.executable : gpx::Program{});
  }
  require(!is_building_ && std::ranges::any_of(*all, &gpx::Program::operator bool),
          CL_INVALID_PROGRAM_EXECUTABLE, "the program is not built");
  in_use_ = all;
  return all;
}

bool Program::tells_arguments() const {
  const std::scoped_lock lock{mutex_};
  return std::ranges::any_of(builds_, &Build::tells_arguments);
}

std::vector<std::string> Program::kernel_names() {
  return std::ranges::find_if(*executables(), &gpx::Program::operator bool)->kernel_names();
}

}  // namespace gpx::icd
