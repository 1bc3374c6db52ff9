#include <gpx/version.hpp>

namespace gpx {

std::string_view version() {
  return GPX_VERSION;
}

}  // namespace gpx
