#pragma once

#include <memory>

namespace gpx::detail {

struct Access;

/// What every handle has: copies share one object, which lives as long as any copy or any queued
/// work needs it. A default-constructed handle is empty, and using it throws InvalidArgument.
template <class State>
class Handle {
 public:
  explicit operator bool() const noexcept { return state_ != nullptr; }
  bool operator==(const Handle&) const = default;

 private:
  friend Access;
  std::shared_ptr<State> state_;
};

}  // namespace gpx::detail
