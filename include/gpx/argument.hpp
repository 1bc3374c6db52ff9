#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>

#include <gpx/buffer.hpp>
#include <gpx/image.hpp>
#include <gpx/parameter.hpp>
#include <gpx/sampler.hpp>
#include <gpx/vector.hpp>

namespace gpx {

struct LocalMemory {
  std::size_t bytes = 0;
};

/// The argument for a `__local` pointer. Each work-group gets `bytes` of local memory.
constexpr LocalMemory local(std::size_t bytes) {
  return {bytes};
}

/// What a kernel takes by value: a scalar, a Vector or a plain struct. Pointers, spans and string
/// views are left out, since a host address means nothing on a device.
template <class T>
concept KernelValue = std::is_trivially_copyable_v<T> && !std::is_pointer_v<std::decay_t<T>> &&
                      !std::is_member_pointer_v<T> && !std::ranges::enable_borrowed_range<T>;

namespace detail {

template <class T>
constexpr ScalarType scalar_type_of() {
  if constexpr (std::is_same_v<T, float>) {
    return ScalarType::float32;
  } else if constexpr (std::is_same_v<T, double>) {
    return ScalarType::float64;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
    return static_cast<ScalarType>(static_cast<int>(ScalarType::int8) +
                                   (2 * std::countr_zero(sizeof(T))) + std::is_unsigned_v<T>);
  } else {
    return ScalarType::unknown;
  }
}

/// One argument of one call. It points at the caller's object, so it costs no allocation.
struct Argument {
  ParameterKind kind = ParameterKind::unknown;
  ScalarType scalar = ScalarType::unknown;
  std::size_t lanes = 1;
  std::size_t size = 0;
  const void* object = nullptr;
};

inline Argument to_argument(const Buffer& buffer) {
  return {.kind = ParameterKind::buffer, .object = &buffer};
}

inline Argument to_argument(const Image& image) {
  return {.kind = ParameterKind::image, .object = &image};
}

inline Argument to_argument(const Sampler& sampler) {
  return {.kind = ParameterKind::sampler, .object = &sampler};
}

inline Argument to_argument(std::nullptr_t /*no_buffer*/) {
  return {.kind = ParameterKind::buffer};
}

inline Argument to_argument(const LocalMemory& memory) {
  return {.kind = ParameterKind::local_memory, .size = memory.bytes};
}

template <KernelValue T>
Argument to_argument(const T& value) {
  return {ParameterKind::value, scalar_type_of<T>(), 1, sizeof(T), &value};
}

template <class T, std::size_t Lanes>
Argument to_argument(const Vector<T, Lanes>& value) {
  return {ParameterKind::value, scalar_type_of<T>(), Lanes, sizeof(value), &value};
}

}  // namespace detail

/// Anything that a launch takes: a Buffer or `nullptr`, an Image, a Sampler, `local(bytes)` or a
/// KernelValue.
template <class T>
concept KernelArgument = requires(const T& value) { detail::to_argument(value); };

}  // namespace gpx
