#include "workloads/common/programs.hpp"

#include <algorithm>
#include <bit>

namespace gpx::workloads {

Source source_in(Language language, std::string_view opencl_c, std::string_view hip,
                 const std::string& name) {
  return language == Language::hip ? Source::from_text(hip, language, name + ".hip")
                                   : Source::from_text(opencl_c, language, name + ".cl");
}

BuildOptions hash_options(const DeviceInfo& device, bool is_tuned) {
  BuildOptions options;
  if (device.architecture.starts_with("sm_")) {
    options.defines.emplace_back("NVIDIA");
    if (is_tuned) {
      options.defines.emplace_back("BALANCE_PIPES");
    }
    // Most other cards have one lane for doubles to 32 for integers.
    if (is_tuned && device.architecture == "sm_90") {
      options.defines.emplace_back("FAST_DOUBLES");
    }
  } else if (is_tuned && device.architecture.starts_with("gfx9")) {
    options.defines.emplace_back("GFX9");
  }
  return options;
}

std::size_t hash_lanes(const DeviceInfo& device, Language language) {
  return device.type == DeviceType::cpu && language == Language::opencl_c
             ? std::bit_floor(std::clamp<std::size_t>(device.int_vector_width, 4, 16))
             : 1;
}

Grid grid_of(std::size_t items, std::size_t group_size) {
  return {.global = (items + group_size - 1) / group_size * group_size, .local = group_size};
}

QueueOptions queue_for_variant(const std::string& variant) {
  if (variant == "tuned") {
    return {};
  }
  return {.fast_paths = variant == "native" ? FastPaths::never : FastPaths::always};
}

}  // namespace gpx::workloads
