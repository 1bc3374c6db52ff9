#include <fmt/format.h>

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
constexpr std::array compiler_variables{"GPX_CLANG",
                                        "GPX_LIBCLC",
                                        "AMD_OCL_BUILD_OPTIONS",
                                        "AMD_OCL_BUILD_OPTIONS_APPEND",
                                        "HIPRTC_COMPILE_OPTIONS_APPEND",
                                        "POCL_EXTRA_BUILD_FLAGS"};

std::string cache_key(const DeviceState& device, const backend::BuildRequest& request) {
  const auto& info = device.info();
  std::vector<std::string> parts{
      info.backend,
      device.backend().target(),
      info.runtime_version,
      info.driver_version,
      std::string{to_string(request.language)},
      request.text,
      request.emulates_images && info.backend == "opencl" ? "emulated" : ""};
  for (const auto* name : compiler_variables) {
    parts.push_back(base::environment_variable(name).value_or(""));
  }
  parts.insert(parts.end(), request.options.begin(), request.options.end());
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

}  // namespace

Program Device::build(const Source& source, const BuildOptions& options) const {
  const auto& device = detail::Access::shared_state(*this);
  if (std::ranges::count(info().languages, source.language()) == 0) {
    throw Unsupported{fmt::format("cannot build {}: the {} backend does not take {} for {}",
                                  base::quote(source.name()), info().backend,
                                  to_string(source.language()), info().name)};
  }
  auto request = code::make_build_request(source, options);
  request.emulates_images = emulates_images() && code::may_use_images(request);
  const auto includes = code::digest_of_includes(request);
  // Drivers have caches of their own, and NVIDIA's overlooks included files.
  request.text += fmt::format("\n// {} {}\n", GPX_COMPILER_ID,
                              includes.value_or(std::to_string(std::random_device{}())));

  const auto cache =
      options.use_cache && includes ? detail::ProgramCache::from_environment() : std::nullopt;
  const auto key = cache ? cache_key(*device, request) : "";
  if (auto cached = cache ? load_cached(*device, *cache, key) : nullptr) {
    return detail::make_program(device, std::move(cached), /*is_from_cache=*/true);
  }
  auto program = device->backend().build(request);
  // A header that was saved during the build may or may not be in it.
  if (cache && code::digest_of_includes(request) == includes) {
    store(*cache, key, *program);
  }
  return detail::make_program(device, std::move(program));
}

}  // namespace gpx
