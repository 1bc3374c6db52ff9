#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <gpx/export.hpp>
#include <gpx/host_data.hpp>
#include <gpx/region.hpp>

namespace gpx {
namespace detail {
class MappingState;
}
class Queue;

/// `cl_map_flags`.
enum class MapAccess {
  read_write,
  read,       ///< The host must not write.
  overwrite,  ///< The contents start undefined, which saves a transfer.
};

/// The contents of a buffer or an image in host memory, until this is destroyed. Until then, a
/// command that uses the mapped bytes throws InvalidArgument, unless the access is
/// `MapAccess::read`.
class GPX_API Mapping {
 public:
  Mapping();
  Mapping(Mapping&& other) noexcept;
  Mapping& operator=(Mapping&& other) noexcept;
  ~Mapping();

  /// Empty after `unmap`.
  [[nodiscard]] std::span<std::byte> bytes() const&;
  template <class T>
  [[nodiscard]] std::span<T> as() const& {
    return detail::elements_of<T>(bytes());
  }
  // A span from a temporary would outlive the mapping.
  void bytes() const&& = delete;
  template <class T>
  void as() const&& = delete;

  /// The pitches of a mapped image, whose region starts at the first byte. A 1D array's layers are
  /// rows. For a buffer, both pitches are 0.
  [[nodiscard]] Layout layout() const;

  /// A blocking `clEnqueueUnmapMemObject`. The destructor does the same, but cannot report errors.
  void unmap();

 private:
  friend Queue;
  explicit Mapping(std::unique_ptr<detail::MappingState> state);

  std::unique_ptr<detail::MappingState> state_;
};

}  // namespace gpx
