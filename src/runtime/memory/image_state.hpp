#pragma once

#include <memory>
#include <optional>

#include <gpx/image.hpp>
#include <gpx/region.hpp>

#include "src/hal/image.hpp"
#include "src/runtime/mapping/mapped_regions.hpp"
#include "src/runtime/memory/buffer_state.hpp"

namespace gpx::detail {

class ImageState {
 public:
  static constexpr const char* noun = "image";

  /// An image in plain memory. `header` starts with an ImageHeader.
  ImageState(const backend::ImageShape& shape, Buffer header, Buffer pixels);
  /// An image in the image hardware. Only an `image1d_buffer` has `pixels`.
  ImageState(const backend::ImageShape& shape, std::shared_ptr<DeviceState> device,
             std::unique_ptr<backend::Image> image, Buffer pixels = {});
  ImageState(const ImageState&) = delete;
  ImageState& operator=(const ImageState&) = delete;
  ~ImageState();

  [[nodiscard]] DeviceState& device() const {
    return native_ ? *native_->device() : state_of(header_).device();
  }
  [[nodiscard]] const backend::ImageShape& shape() const { return shape_; }
  [[nodiscard]] const Range& size() const { return size_; }
  /// Null if emulated.
  [[nodiscard]] backend::Image* native() const { return native_ ? &native_->object() : nullptr; }
  /// The pixels of an emulated image or of an `image1d_buffer`. Other images have no buffer.
  [[nodiscard]] const Buffer& pixels() const { return pixels_; }
  /// What a kernel takes for an emulated image.
  [[nodiscard]] const BufferState& header() const { return state_of(header_); }
  [[nodiscard]] backend::Buffer& as_emulated_argument() const {
    return state_of(header_).as_argument();
  }

  [[nodiscard]] MappedRegions& mapped_regions() { return mapped_regions_; }
  /// Throws if the host may be writing to any of the pixels.
  void require_unmapped() const { require_unmapped({.size = shape_.size}); }

  [[nodiscard]] CheckedRegion check_region(const Region& region) const;
  /// Also throws if the host may be writing to the region.
  [[nodiscard]] CheckedRegion check_unmapped_region(const Region& region) const {
    const auto checked = check_region(region);
    require_unmapped(checked);
    return checked;
  }
  [[nodiscard]] backend::CopyOperand operand_at(const backend::Extent& origin) const;
  /// Whether the runtime rightly copies `size` pixels between this image and that buffer or host
  /// memory.
  [[nodiscard]] bool copies_directly_with(const backend::CopyOperand& memory,
                                          const backend::Extent& size) const;
  /// Converts the width of `size` from pixels to bytes.
  [[nodiscard]] backend::Extent bytes_of(const backend::Extent& size) const {
    return {size[0] * shape_.format.pixel_bytes(), size[1], size[2]};
  }

 private:
  void require_unmapped(const CheckedRegion& region) const;

  backend::ImageShape shape_;
  Range size_;
  Buffer header_;
  Buffer pixels_;
  std::optional<Resource<backend::Image>> native_;
  MappedRegions mapped_regions_;
};

}  // namespace gpx::detail
