#include "src/runtime/access.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

namespace gpx::detail {

void throw_empty_handle(const char* noun) {
  throw InvalidArgument{
      fmt::format("the {} is empty: it was never created, or was moved from", noun)};
}

}  // namespace gpx::detail
