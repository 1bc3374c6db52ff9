#pragma once

namespace gpx::backend {

/// The base of every backend object: polymorphic, and neither copied nor moved.
class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  virtual ~Interface() = default;

  /// The runtime's own handle, for the objects that have one.
  [[nodiscard]] virtual void* raw() { return nullptr; }
};

}  // namespace gpx::backend
