#include "workloads/suite/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/elements.hpp"

namespace gpx::workloads::suite {

Trial::Trial(const bench::Setup& setup)
    : device_{setup.device},
      setup_queue_{device_.create_queue()},
      name_{setup.parameters.text("kernel")},
      size_{setup.parameters.text("size")},
      seed_{scramble(setup.seed)} {}

int Trial::by_size(int small, int medium, int large) const {
  if (size_ == "small") {
    return small;
  }
  return size_ == "medium" ? medium : large;
}

void Trial::require_double() const {
  if (!device_.info().has_double) {
    throw Unsupported{name_ + " needs double precision, which the device lacks"};
  }
}

void Trial::build(std::string_view source, const std::string& options) {
  options_ = options;
  program_ = device_.build(Source::from_text(source, Language::opencl_c, name_ + ".cl"),
                           {.options = options});
  kernel_ = program_.kernel(base::replace_all(name_, "-", "_"));
}

InputImage Trial::random_image(int dimensions, int side, const ImageFormat& format) {
  const auto image =
      create_image(dimensions == 3 ? Range{side, side, side} : Range{side, side}, format);
  const int channels = static_cast<int>(format.channels);
  const int count = side * side * (dimensions == 3 ? side : 1) * channels;
  const double one = std::max(channel_of(format.type).one, 1);
  const auto filled_from = [&](auto pixels) -> InputImage {
    setup_queue_.copy(pixels.buffer, image);
    setup_queue_.finish();
    pixels.buffer = {};
    return {image, side, channels, [=](int index) { return pixels[index] / one; }};
  };
  return format.type == ChannelType::float32 ? filled_from(random<float>(count, 0, 1))
                                             : filled_from(random<std::uint8_t>(count, 0, 256));
}

Image Trial::output_image(int side, const ImageFormat& format, const Expectation& expectation,
                          const std::function<double(int, int, int)>& reference) {
  const int channels = static_cast<int>(format.channels);
  const auto [type, one] = channel_of(format.type);
  set_output(type, format.pixel_bytes() / static_cast<std::size_t>(channels),
             side * side * channels, expectation, [=](int index) {
               return reference(index % channels, index / channels % side, index / channels / side);
             });
  output_.one = std::max(one, 1);
  output_.image = create_image({side, side}, format);
  return output_.image;
}

bench::JobInfo Trial::info() const {
  const bench::LaunchInfo launch{program_, kernel_, grid_, local_argument_bytes_};
  auto details = bench::describe_launch(launch);
  details.set("flags", options_);
  return {.work = microsecond, .details = details, .launches = {launch}};
}

bench::Check Trial::check(const Queue& queue) {
  const auto mismatch = output_.find_mismatch(queue, seed_);
  return {.mismatch = mismatch.empty() ? "" : name_ + "'s " + mismatch,
          .reference = output_.is_sampled() ? "the host, on a seeded sample of each large output"
                                            : "the host, on all of each small output"};
}

Buffer Trial::repeat_on_device(std::span<const std::byte> period, std::size_t bytes) const {
  auto buffer = create_buffer(bytes);
  setup_queue_.write(buffer, period);
  for (auto filled = period.size(); filled < bytes; filled *= 2) {
    const auto more = std::min(filled, bytes - filled);
    setup_queue_.copy(buffer.slice(0, more), buffer.slice(filled, more));
  }
  setup_queue_.finish();
  return buffer;
}

Buffer Trial::create_buffer(std::size_t bytes) const {
  if (bytes > device_.info().max_buffer_size) {
    throw Unsupported{name_ + " needs a larger buffer than the device has; try a smaller --size"};
  }
  return device_.create_buffer(bytes);
}

Image Trial::create_image(const Range& size, const ImageFormat& format) const {
  if (std::ranges::count(device_.image_formats(size.dimensions()), format) == 0) {
    throw Unsupported{fmt::format("{} needs {}D images of {}, which the device lacks", name_,
                                  size.dimensions(), to_string(format))};
  }
  return device_.create_image(size, format);
}

void Trial::set_output(ScalarType type, std::size_t scalar_bytes, int count,
                       const Expectation& expectation, std::function<double(int)> reference) {
  const auto scalars = static_cast<std::size_t>(count);
  output_ = {.buffer = create_buffer(scalars * scalar_bytes),
             .type = type,
             .count = scalars,
             .expectation = expectation,
             .reference = std::move(reference)};
  if (size_ == "small") {
    output_.expectation.samples = scalars;
  }
}

void Trial::set_grid(const Grid& grid) {
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < grid.local.dimensions(); ++axis) {
    items *= grid.local[axis];
  }
  if (items > kernel_.info().max_group_size) {
    throw Unsupported{fmt::format("{} needs groups of {} work-items, and the device takes {}",
                                  name_, items, kernel_.info().max_group_size)};
  }
  grid_ = grid;
}

}  // namespace gpx::workloads::suite
