#include "src/icd/objects/object.hpp"

#include <pthread.h>

#include <deque>
#include <mutex>
#include <unordered_map>

namespace gpx::icd {
namespace {

/// A released handle waits behind this many others before it is used again, so that a stale one is
/// refused instead of naming a new object.
constexpr std::size_t resting_handles = 4096;

struct Registry {
  std::mutex mutex;
  /// What handles point at. None is ever freed, since the loader reads a stale handle too.
  std::deque<const cl_icd_dispatch*> slots;
  std::deque<void*> released;
  std::unordered_map<const void*, std::weak_ptr<Object>> objects;
};

/// Never destroyed, so that it serves the program's static destructors too.
Registry& registry() {
  static auto* const instance = [] {
    const auto unlock = [] { registry().mutex.unlock(); };
    pthread_atfork([] { registry().mutex.lock(); }, unlock, unlock);
    return new Registry;
  }();
  return *instance;
}

}  // namespace

Object::~Object() {
  if (handle_ != nullptr) {
    auto& all = registry();
    const std::scoped_lock lock{all.mutex};
    all.objects.erase(handle_);
    all.released.push_back(handle_);
  }
}

void Object::enrol(const std::shared_ptr<Object>& object) {
  const auto* table = &dispatch_table();
  auto& all = registry();
  const std::scoped_lock lock{all.mutex};
  if (all.released.size() > resting_handles) {
    object->handle_ = all.released.front();
    all.released.pop_front();
  } else {
    object->handle_ = static_cast<void*>(&all.slots.emplace_back(table));
  }
  all.objects.emplace(object->handle_, object);
}

std::shared_ptr<Object> Object::behind(const void* handle) {
  auto& all = registry();
  const std::scoped_lock lock{all.mutex};
  const auto found = all.objects.find(handle);
  return found != all.objects.end() ? found->second.lock() : nullptr;
}

void Object::retain() {
  auto& all = registry();
  const std::scoped_lock lock{all.mutex};
  if (references_++ == 0) {
    self_ = all.objects.at(handle_).lock();
  }
}

bool Object::release() {
  std::shared_ptr<Object> dropped_after_unlocking;
  const std::scoped_lock lock{registry().mutex};
  if (references_ == 0) {
    return false;
  }
  if (--references_ == 0) {
    dropped_after_unlocking = std::move(self_);
  }
  return true;
}

cl_uint Object::references() const {
  const std::scoped_lock lock{registry().mutex};
  // While only other objects need it, they count as one.
  return std::max(references_, 1U);
}

}  // namespace gpx::icd
