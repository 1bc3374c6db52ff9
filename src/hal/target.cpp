#include "src/hal/target.hpp"

#include <algorithm>

#include "src/base/text.hpp"

namespace gpx::backend {

bool runs_on(std::string_view built, std::string_view device) {
  if (!built.starts_with("gfx")) {
    return built == device;
  }
  const auto offered = base::split(device, ':');
  return std::ranges::all_of(base::split(built, ':'), [&](const auto& part) {
    return std::ranges::count(offered, part) != 0;
  });
}

bool lacks_image_hardware(std::string_view target) {
  return target.starts_with("gfx94") || target.starts_with("gfx95");
}

// The runtimes tell only the compute units, of which a die has 38 in an MI300A, MI300X or MI325X,
// 20 in an MI308X, and 32 in an MI350.
std::optional<std::size_t> count_dies(std::string_view target, std::size_t compute_units) {
  const bool is_mi300 = target.starts_with("gfx94");
  if (!is_mi300 && !target.starts_with("gfx950")) {
    return 1;
  }
  for (const auto per_die : is_mi300 ? std::vector{38U, 20U} : std::vector{32U}) {
    if (compute_units <= per_die || compute_units % per_die == 0) {
      return std::max<std::size_t>(compute_units / per_die, 1);
    }
  }
  return std::nullopt;
}

}  // namespace gpx::backend
