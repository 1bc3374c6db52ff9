#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>

#include <gpx/device.hpp>

#include "compiler_id.hpp"
#include "src/base/digest.hpp"
#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/code/request/includes.hpp"
#include "src/runtime/program/program_cache.hpp"
#include "src/runtime/program/program_state.hpp"

namespace gpx {
namespace {

using detail::DeviceState;

/// These choose a compiler, or add to its options.
constexpr std::array compiler_variables{"GPX_AMD_CLANG",
                                        "GPX_CLANG",
                                        "GPX_LIBDEVICE",
                                        "GPX_LIBCLC",
                                        "AMD_OCL_BUILD_OPTIONS",
                                        "AMD_OCL_BUILD_OPTIONS_APPEND",
                                        "HIPRTC_COMPILE_OPTIONS_APPEND",
                                        "POCL_EXTRA_BUILD_FLAGS"};

/// `parts` say what is built.
std::string cache_key(const DeviceState& device, std::vector<std::string> parts) {
  const auto& info = device.info();
  parts.insert(parts.end(), {info.backend, device.backend().target(), info.runtime_version,
                             info.driver_version, GPX_COMPILER_ID});
  for (const auto* name : compiler_variables) {
    parts.push_back(base::environment_variable(name).value_or(""));
  }
  return base::digest_of(base::join(parts, {"\0", 1}));
}

std::unique_ptr<backend::Program> load_cached(const DeviceState& device,
                                              const detail::ProgramCache& cache,
                                              const std::string& key) {
  const auto object = cache.find(key);
  try {
    return object ? device.backend().load(*object) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

void store(const detail::ProgramCache& cache, const std::string& key, backend::Program& program) {
  try {
    cache.store(key, program.code_object());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a runtime need not give binaries.
  }
}

struct PreparedRequest {
  backend::BuildRequest request;
  /// The digest of the included files, if all could be found.
  std::optional<std::string> includes;
};

PreparedRequest prepare(const DeviceState& device, const Source& source,
                        const BuildOptions& options) {
  const auto& info = device.info();
  if (std::ranges::count(info.languages, source.language()) == 0) {
    throw Unsupported{fmt::format("cannot build {}: the {} backend does not take {} for {}",
                                  base::quote(source.name()), info.backend,
                                  to_string(source.language()), info.name)};
  }
  auto request = code::make_build_request(source, options);
  request.emulates_images = device.emulates_images() && code::may_use_images(request);
  auto includes = code::digest_of_includes(request);
  // Drivers have caches of their own, and NVIDIA's overlooks included files.
  request.text += fmt::format("\n// {} {}\n", GPX_COMPILER_ID,
                              includes.value_or(std::to_string(std::random_device{}())));
  return {std::move(request), std::move(includes)};
}

}  // namespace

std::unique_ptr<backend::Program> detail::build_specialization(
    const ProgramState& program, const backend::Specialization& wanted) {
  const auto& device = *program.device();
  const auto object = program.object().code_object();
  auto parts = object.options;
  parts.insert(parts.end(),
               {object.source_module, object.wide_module, object.code,
                fmt::format("{} {} {} {}", wanted.kernel, wanted.is_wide, wanted.emulates_images,
                            fmt::join(wanted.constants, " "))});
  const auto cache = program.uses_cache ? ProgramCache::from_environment() : std::nullopt;
  const auto key = cache ? cache_key(device, std::move(parts)) : "";
  if (auto cached = cache ? load_cached(device, *cache, key) : nullptr) {
    return cached;
  }
  auto built = device.backend().specialize(object, wanted);
  if (cache) {
    store(*cache, key, *built);
  }
  return built;
}

CompiledUnit Device::compile(const Source& source, const BuildOptions& options) const {
  const auto& device = detail::Access::shared_state(*this);
  if (source.language() != Language::opencl_c) {
    throw Unsupported{fmt::format("cannot compile {} apart: only opencl-c can be linked",
                                  base::quote(source.name()))};
  }
  return detail::Access::wrap<CompiledUnit>(std::make_shared<detail::CompiledUnitState>(
      device, device->backend().compile(prepare(*device, source, options).request)));
}

std::string CompiledUnit::log() const {
  return state_of(*this).object().log();
}

Program Device::link(const std::vector<CompiledUnit>& units, const std::string& options) const {
  const auto& device = detail::Access::shared_state(*this);
  if (units.empty()) {
    throw InvalidArgument{"there is nothing to link; pass one compiled unit or more"};
  }
  std::vector<backend::Unit*> compiled;
  for (const auto& unit : units) {
    device->require_same_device(*state_of(unit).device(), detail::CompiledUnitState::noun);
    compiled.push_back(&state_of(unit).object());
  }
  return detail::make_program(device, device->backend().link(compiled, base::split_words(options)));
}

Program Device::build(const Source& source, const BuildOptions& options) const {
  const auto& device = detail::Access::shared_state(*this);
  const auto [request, includes] = prepare(*device, source, options);
  const auto cache =
      options.use_cache && includes ? detail::ProgramCache::from_environment() : std::nullopt;
  auto parts = request.options;
  parts.insert(parts.end(), {std::string{to_string(request.language)}, request.text,
                             request.emulates_images ? "emulated" : ""});
  const auto key = cache ? cache_key(*device, std::move(parts)) : "";
  if (auto cached = cache ? load_cached(*device, *cache, key) : nullptr) {
    return detail::make_program(device, std::move(cached), /*is_from_cache=*/true);
  }
  auto program = device->backend().build(request);
  // A header that was saved during the build may or may not be in it.
  if (cache && code::digest_of_includes(request) == includes) {
    store(*cache, key, *program);
  }
  auto built = detail::make_program(device, std::move(program));
  state_of(built).uses_cache = options.use_cache;
  return built;
}

}  // namespace gpx
