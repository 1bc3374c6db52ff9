#pragma once

namespace gpx::backend {

/// The base of every backend object: polymorphic, and fixed in place.
class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  virtual ~Interface() = default;
};

}  // namespace gpx::backend
