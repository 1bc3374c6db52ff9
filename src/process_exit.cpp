#include "src/process_exit.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <tuple>

#include <gpx/error.hpp>

namespace gpx::detail {
namespace {

std::atomic<bool> exiting{false};
std::atomic<bool> forked{false};

}  // namespace

void watch_for_exit() {
  std::ignore = std::atexit([] { exiting = true; });
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

bool process_is_exiting() {
  return exiting || forked;
}

void refuse_forked_child() {
  if (forked.load(std::memory_order_relaxed)) {
    throw Unsupported{
        "a child of fork() cannot use its parent's runtime; fork before the first gpx call, or "
        "exec"};
  }
}

}  // namespace gpx::detail
