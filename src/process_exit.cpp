#include "src/process_exit.hpp"

#include <atomic>
#include <cstdlib>
#include <tuple>

namespace gpx::detail {
namespace {

std::atomic<bool> exiting{false};

}  // namespace

void watch_for_exit() {
  std::ignore = std::atexit([] { exiting = true; });
}

bool process_is_exiting() {
  return exiting;
}

}  // namespace gpx::detail
