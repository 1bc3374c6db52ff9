#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "src/base/os/files.hpp"
#include "workloads/common/elements.hpp"

namespace gpx::workloads::kernel {

/// The contents of a buffer or an image, laid out as on the device.
struct Array {
  ScalarType scalar = ScalarType::unknown;
  /// Of each element. Three lanes take the room of four.
  std::size_t lanes = 1;
  /// See `Channel::one`.
  int one = 0;
  /// As NumPy counts it, in scalars.
  std::vector<std::size_t> shape{};
  std::vector<std::byte> bytes{};

  /// 1 for an unknown type.
  [[nodiscard]] std::size_t scalar_size() const;
  [[nodiscard]] std::size_t stored_lanes() const { return lanes == 3 ? 4 : lanes; }
  [[nodiscard]] std::size_t scalars() const { return bytes.size() / scalar_size(); }

  /// Zeros, in elements, the slowest axis first.
  void resize(const std::vector<std::size_t>& elements);
  /// Scalars count up from 0, and wrap around in an integer type.
  void fill_with_iota();
  /// Any integer, or a float from 0 to 1.
  void fill_randomly(std::uint64_t seed);
  void fill_randomly(std::uint64_t seed, Number low, Number high);

  /// Takes the contents of a NumPy file if `name` ends in .npy, and otherwise raw bytes. Throws
  /// InvalidArgument if they are not whole elements of this type.
  void read(const std::filesystem::path& path, const std::string& name,
            std::size_t max_bytes = base::max_file_bytes);
  /// What `read` takes.
  [[nodiscard]] std::string contents_for(const std::string& name) const;
};

}  // namespace gpx::workloads::kernel
