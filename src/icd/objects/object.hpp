#pragma once

#include <memory>
#include <utility>

#include "src/icd/refusal.hpp"

namespace gpx::icd {

/// What a handle stands for. It lives while the program holds a reference, or while another object
/// or a command needs it. A handle is looked up and never followed, so a bad one is only an error.
class Object {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  /// Gives the object its handle.
  static void enrol(const std::shared_ptr<Object>& object);
  /// Null unless `handle` is that of a living object.
  static std::shared_ptr<Object> behind(const void* handle);

  void retain();
  /// Returns false if the program held no reference.
  bool release();
  [[nodiscard]] cl_uint references() const;

 protected:
  [[nodiscard]] void* address() const { return handle_; }

 private:
  void* handle_ = nullptr;
  // The registry's lock guards these two.
  cl_uint references_ = 0;
  std::shared_ptr<Object> self_;  ///< Set while there are references.
};

/// `Invalid` is the error for a handle that is not of this kind.
template <class Raw, cl_int Invalid>
class ObjectOf : public Object {
 public:
  using RawHandle = Raw;
  static constexpr cl_int invalid = Invalid;

  [[nodiscard]] Raw handle() const { return static_cast<Raw>(address()); }
};

template <class T, class... Values>
std::shared_ptr<T> make(Values&&... values) {
  auto object = std::make_shared<T>(std::forward<Values>(values)...);
  Object::enrol(object);
  return object;
}

/// Gives the program a reference.
template <class T>
auto hand_out(const std::shared_ptr<T>& object) {
  object->retain();
  return object->handle();
}

template <class T>
std::shared_ptr<T> try_find(const void* handle) {
  return std::dynamic_pointer_cast<T>(Object::behind(handle));
}

template <class T>
std::shared_ptr<T> find(const void* handle, cl_int error = T::invalid) {
  auto object = try_find<T>(handle);
  require(object != nullptr, error, "a handle is null, released or of another kind");
  return object;
}

}  // namespace gpx::icd
