#pragma once

#include <array>
#include <string>
#include <string_view>

#include "src/trace/compare/elements.hpp"
#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {

/// A buffer or an image of the program's. Transfers block, and move all of it, with no gaps.
class MemoryObject {
 public:
  explicit MemoryObject(cl_mem handle);

  [[nodiscard]] cl_mem handle() const { return handle_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool is_image() const { return dimensions_ != 0; }
  /// The buffer that a sub-buffer or an image lies in, or else this object.
  [[nodiscard]] cl_mem owner() const;

  /// As `gpx-run kernel` has them: "rgba-unorm8" and "640x480". The format is its numbers if gpx
  /// has no name for it.
  [[nodiscard]] std::string format_text() const;
  [[nodiscard]] std::string size_text() const;
  [[nodiscard]] ElementType pixel_type() const;

  [[nodiscard]] std::string read(cl_command_queue queue) const;
  void write(cl_command_queue queue, std::string_view contents) const;

 private:
  cl_mem handle_;
  std::size_t bytes_ = 0;
  cl_image_format format_{};
  std::size_t pixel_bytes_ = 0;
  std::size_t dimensions_ = 0;  ///< With an array's layers; 0 for a buffer.
  std::array<std::size_t, 3> size_{1, 1, 1};
};

}  // namespace gpx::trace
