#pragma once

#include "src/icd/objects/buffer.hpp"
#include "src/icd/objects/pitches.hpp"

namespace gpx::icd {

struct ImageShape {
  ImageKind kind = ImageKind::image2d;
  ImageFormat format{};
  Extent size{};  ///< In pixels and then layers; 1 beyond the kind's dimensions.

  [[nodiscard]] Extent bytes_of(const Extent& pixels) const {
    return {multiply_add(pixels[0], format.pixel_bytes()), pixels[1], pixels[2]};
  }
  [[nodiscard]] bool has_slices() const {
    return kind == ImageKind::image1d_array || kind >= ImageKind::image2d_array;
  }
  /// Checks the pitches that a call gives for `pixels` in host memory, where 0 means no gaps.
  [[nodiscard]] Pitches host_pitches(const Extent& pixels, std::size_t row_pitch,
                                     std::size_t slice_pitch, cl_int error) const;
};

class Image final : public Memory {
 public:
  /// `contents` is null, or what the image starts as, laid out by `pitches`.
  Image(std::shared_ptr<Context> context, MemoryDescription description, const ImageShape& shape,
        const Pitches& pitches, std::byte* contents);

  [[nodiscard]] const ImageShape& shape() const { return shape_; }
  // The pitches of a map, as OpenCL reports them.
  [[nodiscard]] std::size_t row_pitch() const { return mapped_pitches_.row; }
  [[nodiscard]] std::size_t slice_pitch() const;
  [[nodiscard]] gpx::Image on(Place place);

  /// Throws unless the box is given, is not empty, and lies in the image.
  [[nodiscard]] Box checked_box(const std::size_t* origin, const std::size_t* size) const;

  void claim(Place place, bool writes) override;
  std::byte* mapped_address(const Box& box) override;
  Work mapped_transfer(Place place, Direction direction, const Box& box) override;

  /// Moves `box` between the device and `host`, which points at its first pixel.
  [[nodiscard]] Work transfer(Place place, Direction direction, const Box& box, std::byte* host,
                              const Pitches& pitches);

 private:
  [[nodiscard]] gpx::Image create_on(Place place);
  void transfer_all(Place place, Direction direction, std::byte* host, const Pitches& pitches);

  ImageShape shape_;
  Pitches mapped_pitches_;
  std::mutex copies_mutex_;
  std::vector<gpx::Image> copies_;  ///< By place.
  Residency residency_;
};

inline Region region_of(const Box& box) {
  return {range_of(box.origin), range_of(box.size)};
}

}  // namespace gpx::icd
