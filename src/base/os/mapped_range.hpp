#pragma once

#include <cstddef>
#include <span>

#include "src/base/os/descriptor.hpp"

namespace gpx::base {

/// A part of a file, mapped for reading. If the file shrinks meanwhile, reading its lost part ends
/// the process with SIGBUS.
class MappedRange {
 public:
  /// Reads the part in, or throws.
  MappedRange(const Descriptor& file, std::size_t offset, std::size_t bytes);
  MappedRange(const MappedRange&) = delete;
  MappedRange& operator=(const MappedRange&) = delete;
  ~MappedRange();

  [[nodiscard]] std::span<const std::byte> bytes() const { return pages_.subspan(lead_); }

 private:
  /// The bytes of the first page that come before the part.
  std::size_t lead_;
  std::span<std::byte> pages_;
};

}  // namespace gpx::base
