#include "src/runtime/lifetime/process_exit.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <new>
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

void leak_on_purpose(const void* object) noexcept {
  struct Node {
    const void* object;
    const Node* next;
  };
  // The list takes no lock, since a child of fork could inherit one that is held for ever.
  static std::atomic<const Node*> last{nullptr};
  if (auto* node = new (std::nothrow) Node{object, nullptr}) {
    node->next = last.exchange(node);
  }
}

void refuse_forked_child() {
  if (forked.load(std::memory_order_relaxed)) {
    throw Unsupported{
        "a child of fork() cannot use its parent's runtime; fork before the first gpx call, or "
        "exec"};
  }
}

}  // namespace gpx::detail
