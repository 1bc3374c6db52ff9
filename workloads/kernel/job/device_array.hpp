#pragma once

#include <span>
#include <string>
#include <vector>

#include <gpx/arguments.hpp>
#include <gpx/device.hpp>
#include <gpx/queue.hpp>

#include "workloads/kernel/data/argument.hpp"

namespace gpx::workloads::kernel {

using Bytes = std::vector<std::byte>;

/// The buffer or image of one argument.
class DeviceArray {
 public:
  /// With a `guard_seed`, a buffer lies between two guard areas of random bytes.
  DeviceArray(const Device& device, const Argument& argument,
              std::optional<std::uint64_t> guard_seed = std::nullopt);

  void bind(Arguments& arguments, std::size_t index) const;
  void write(const Queue& queue, const Bytes& contents) const;
  [[nodiscard]] Bytes read(const Queue& queue) const;
  void copy_from(const Queue& queue, const DeviceArray& other) const;

  void write_guards(const Queue& queue) const;
  /// "24 bytes past the end of" or "4 bytes before the start of", for the furthest write into a
  /// guard area. Empty if there was none.
  [[nodiscard]] std::string find_stray_write(const Queue& queue) const;

 private:
  struct Guard {
    Buffer area;
    Bytes pattern;
  };

  std::size_t size_;
  Buffer buffer_;
  Image image_;
  Guard front_;
  Guard back_;
};

}  // namespace gpx::workloads::kernel
