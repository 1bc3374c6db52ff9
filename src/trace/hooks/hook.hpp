#pragma once

#include <tuple>

#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {

/// Makes the slot call `body(name, next, parameters...)`, where `next` is what it held before.
/// `body` is a lambda with no captures, and lets no exception out.
template <auto Slot, class Body>
void install_hook(cl_icd_dispatch& table, const char* call_name, Body /*body*/) {
  static const auto* const name = call_name;
  static const auto next = table.*Slot;
  if (next != nullptr) {
    table.*Slot = []<class... Parameters>(Parameters... parameters) {
      return Body{}(name, next, parameters...);
    };
  }
}

#define GPX_HOOK(call, ...) install_hook<&cl_icd_dispatch::call>(table, #call, __VA_ARGS__)

/// The one parameter of the type `T`.
template <class T, class... Parameters>
T& parameter_of(Parameters&... parameters) {
  return std::get<T&>(std::tie(parameters...));
}

}  // namespace gpx::trace
