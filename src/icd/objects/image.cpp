#include "src/icd/objects/image.hpp"

#include "src/icd/objects/image_format.hpp"

namespace gpx::icd {
namespace {

Pitches dense_pitches(const ImageShape& shape) {
  return shape.host_pitches(shape.size, 0, 0, CL_INVALID_IMAGE_SIZE);
}

}  // namespace

Pitches ImageShape::host_pitches(const Extent& pixels, std::size_t row_pitch,
                                 std::size_t slice_pitch, cl_int error) const {
  const auto row_bytes = bytes_of(pixels)[0];
  Pitches pitches{.row = row_pitch != 0 ? row_pitch : row_bytes};
  require(pitches.row >= row_bytes, error, "the row pitch is less than a row");
  if (kind == ImageKind::image1d_array && slice_pitch != 0) {
    require(slice_pitch >= pitches.row, error, "the slice pitch is less than a layer");
    pitches.row = slice_pitch;
  }
  pitches.slice = multiply_add(pitches.row, pixels[1]);
  if (kind >= ImageKind::image2d_array && slice_pitch != 0) {
    require(slice_pitch >= pitches.slice, error, "the slice pitch is less than a slice");
    pitches.slice = slice_pitch;
  }
  require(multiply_add(pitches.slice, pixels[2]) <= PTRDIFF_MAX, error, "a pitch overflows");
  return pitches;
}

Image::Image(std::shared_ptr<Context> context, MemoryDescription description,
             const ImageShape& shape, const Pitches& pitches, std::byte* contents)
    : Memory{std::move(context), std::move(description)},
      shape_{shape},
      mapped_pitches_{has_flag(CL_MEM_USE_HOST_PTR) ? pitches : dense_pitches(shape)},
      copies_(this->context().devices().size()) {
  if (contents != nullptr) {
    transfer_all(0, Direction::to_device, contents, pitches);
    residency_.claim(0, 0, 1, /*writes=*/true, {});
  } else if (copies_.size() == 1) {
    std::ignore = on(0);
  }
}

std::size_t Image::slice_pitch() const {
  if (shape_.kind == ImageKind::image1d_array) {
    return mapped_pitches_.row;
  }
  return shape_.has_slices() ? mapped_pitches_.slice : 0;
}

gpx::Image Image::create_on(Place place) {
  const auto& device = context().opened(place);
  if (const auto& buffer = description().parent) {
    return device.create_image_over(buffer->on(place).slice(0, description().bytes), shape_.format);
  }
  auto image = device.create_image(shape_.kind, range_of(shape_.size, dimensions_of(shape_.kind)),
                                   shape_.format);
  count_copy(place);
  return image;
}

gpx::Image Image::on(Place place) {
  const std::scoped_lock lock{copies_mutex_};
  if (!copies_[place]) {
    copies_[place] = create_on(place);
  }
  return copies_[place];
}

Box Image::checked_box(const std::size_t* origin, const std::size_t* size) const {
  require(origin != nullptr && size != nullptr, CL_INVALID_VALUE, "an origin or a region is null");
  const Box box{{origin[0], origin[1], origin[2]}, {size[0], size[1], size[2]}};
  for (std::size_t axis = 0; axis < box.size.size(); ++axis) {
    require(size[axis] != 0 && multiply_add(1, origin[axis], size[axis]) <= shape_.size.at(axis),
            CL_INVALID_VALUE, "the region is empty, or does not lie in the image");
  }
  return box;
}

void Image::transfer_all(Place place, Direction direction, std::byte* host,
                         const Pitches& pitches) {
  const auto queue = context().service_queue(place);
  transfer(place, direction, {.size = shape_.size}, host, pitches)(queue);
  queue.finish();
}

void Image::claim(Place place, bool writes) {
  if (const auto& buffer = description().parent) {
    buffer->claim(place, writes);
    return;
  }
  // An image is one part.
  residency_.claim(place, 0, 1, writes, [&](Place from, std::size_t, std::size_t) {
    std::vector<std::byte> host(description().bytes);
    transfer_all(from, Direction::to_host, host.data(), dense_pitches(shape_));
    transfer_all(place, Direction::to_device, host.data(), dense_pitches(shape_));
  });
}

std::byte* Image::mapped_address(const Box& box) {
  const auto& buffer = description().parent;
  return (buffer ? buffer->mapped_address({}) : host_copy()) +
         mapped_pitches_.offset_of(shape_.bytes_of(box.origin));
}

Work Image::mapped_transfer(Place place, Direction direction, const Box& box) {
  return transfer(place, direction, box, mapped_address(box), mapped_pitches_);
}

Work Image::transfer(Place place, Direction direction, const Box& box, std::byte* host,
                     const Pitches& pitches) {
  // The library takes slices of whole rows, so any others go one by one.
  const bool is_one_step = pitches.slice % pitches.row == 0;
  auto step = box;
  step.size[2] = is_one_step ? box.size[2] : 1;
  const Layout layout{.row_pitch = pitches.row, .slice_pitch = is_one_step ? pitches.slice : 0};
  const auto bytes = pitches.span_of(shape_.bytes_of(step.size));

  return [=, image = on(place)](const gpx::Queue& queue) {
    for (std::size_t done = 0; done < box.size[2]; done += step.size[2]) {
      auto part = step;
      part.origin[2] += done;
      const std::span memory{host + (done * pitches.slice), bytes};
      if (direction == Direction::to_device) {
        queue.write_async(image, memory, region_of(part), layout);
      } else {
        queue.read_async(image, memory, region_of(part), layout);
      }
    }
  };
}

}  // namespace gpx::icd
