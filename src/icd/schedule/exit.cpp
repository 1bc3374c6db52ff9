#include "src/icd/schedule/exit.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <tuple>

#include "src/icd/refusal.hpp"
#include "src/icd/schedule/stream.hpp"

namespace gpx::icd {
namespace {

/// A kernel that never ends must not keep the program from ending.
constexpr std::chrono::seconds patience_at_exit{5};

std::atomic<bool> is_gone{false};

}  // namespace

void prepare_for_exit() {
  std::ignore = std::atexit([] {
    if (!is_gone.exchange(true)) {
      wait_for_all_streams(patience_at_exit);
    }
  });
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { is_gone = true; });
}

bool runtime_may_be_gone() {
  return is_gone;
}

void require_runtime() {
  require(!is_gone, CL_OUT_OF_RESOURCES, "the process is exiting, or is a child of fork");
}

}  // namespace gpx::icd
