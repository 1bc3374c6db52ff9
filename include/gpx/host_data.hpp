#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>

namespace gpx {

/// Contiguous plain values in host memory: a span, vector, array or string.
template <class T>
concept HostData = requires(T& values) {
  std::size(values);
  requires std::is_trivially_copyable_v<std::remove_pointer_t<decltype(std::data(values))>>;
};

/// HostData whose memory outlives the call: a named container, or a span.
template <class T>
concept BorrowedData = HostData<T> && (std::is_lvalue_reference_v<T> ||
                                       std::ranges::enable_borrowed_range<std::remove_cvref_t<T>>);

namespace detail {

template <HostData T>
std::span<const std::byte> bytes_of(const T& values) {
  return std::as_bytes(std::span{std::data(values), std::size(values)});
}

template <HostData T>
std::span<std::byte> writable_bytes_of(T& values) {
  return std::as_writable_bytes(std::span{std::data(values), std::size(values)});
}

/// The whole elements that `bytes` holds.
template <class T>
  requires std::is_trivially_copyable_v<T>
std::span<T> elements_of(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace detail
}  // namespace gpx
