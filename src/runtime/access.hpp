#pragma once

#include <memory>
#include <utility>

#include <gpx/handle.hpp>

namespace gpx::detail {

[[noreturn]] void throw_empty_handle(const char* noun);

/// Wraps a state in a public handle, and reaches a handle's private state.
struct Access {
  template <class Public, class State>
  static Public wrap(std::shared_ptr<State> state) {
    Public handle;
    handle.state_ = std::move(state);
    return handle;
  }

  template <class State>
  static const std::shared_ptr<State>& shared_state(const Handle<State>& handle) {
    if (!handle.state_) {
      throw_empty_handle(State::noun);
    }
    return handle.state_;
  }
};

template <class State>
State& state_of(const Handle<State>& handle) {
  return *Access::shared_state(handle);
}

/// For a call that runs the user's code, which may release the last handle.
template <class State>
std::shared_ptr<State> hold_state_of(const Handle<State>& handle) {
  return Access::shared_state(handle);
}

}  // namespace gpx::detail
