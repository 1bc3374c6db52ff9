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

}  // namespace gpx::backend
