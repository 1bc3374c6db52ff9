#pragma once

#include <memory>
#include <type_traits>
#include <typeinfo>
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

  /// The error for a handle that should be of this kind, which tells the kinds apart.
  [[nodiscard]] virtual cl_int kind() const = 0;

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

  [[nodiscard]] cl_int kind() const final { return Invalid; }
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

/// A `dynamic_cast` here would be a fifth of what the driver adds to a launch.
template <class T>
std::shared_ptr<T> try_find(const void* handle) {
  auto object = Object::behind(handle);
  const auto* found = object.get();
  // A final class, such as Buffer, shares its kind with another.
  const bool is_one = found != nullptr && (std::is_final_v<T> ? typeid(*found) == typeid(T)
                                                              : found->kind() == T::invalid);
  return is_one ? std::static_pointer_cast<T>(std::move(object)) : nullptr;
}

template <class T>
std::shared_ptr<T> find(const void* handle, cl_int error = T::invalid) {
  auto object = try_find<T>(handle);
  require(object != nullptr, error, "a handle is null, released or of another kind");
  return object;
}

}  // namespace gpx::icd
