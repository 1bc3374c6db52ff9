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
std::atomic<void (*)()> before_exit{nullptr};

void note_exit() {
  if (auto* const function = before_exit.exchange(nullptr); function != nullptr && !forked) {
    function();
  }
  exiting = true;
}

}  // namespace

void watch_for_exit() {
  std::ignore = std::atexit(note_exit);
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

void call_before_runtimes_exit(void (*function)()) {
  before_exit = function;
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
