#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/elements.hpp"
#include "workloads/common/path_report.hpp"
#include "workloads/common/programs.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::OptionKind;
using bench::Values;

constexpr std::size_t strip_bytes = std::size_t{16} << 20;
/// No channel of the colour has this byte throughout.
constexpr std::byte poison_byte{0xee};

Region region_of(const Values& parameters) {
  if (!parameters.has("region")) {
    return {{0, 0}, {parameters.number("size"), parameters.number("size")}};
  }
  const auto& box = parameters.numbers("region");
  return {{box[0], box[1]}, {box[2], box[3]}};
}

class FillJob final : public bench::Job {
 public:
  explicit FillJob(const bench::Setup& setup)
      : variant_{setup.variant},
        size_{setup.parameters.number("size")},
        format_{parse_image_format(setup.parameters.text("pixel_format"))},
        region_{region_of(setup.parameters)},
        image_{setup.device.create_image({size_, size_}, format_)},
        row_bytes_{size_ * format_.pixel_bytes()},
        strip_rows_{std::clamp<std::size_t>(strip_bytes / row_bytes_, 1, size_)},
        strip_{setup.device.create_host_buffer(strip_rows_ * row_bytes_)},
        untouched_row_(row_bytes_, poison_byte),
        filled_row_{untouched_row_} {
    // Whole numbers from 1 to 100, which every format stores exactly.
    for (std::size_t lane = 0; lane < 4; ++lane) {
      color_[lane] = static_cast<std::uint32_t>((scramble(setup.seed) + (29 * lane)) % 100) + 1;
    }
    const auto lanes = format_.channel_count();
    for (auto at = region_.origin[0] * lanes; at < (region_.origin[0] + region_.size[0]) * lanes;
         ++at) {
      const auto lane = at % lanes;
      store(channel_of(format_.type).scalar, filled_row_, at,
            color_[format_.channels == Channels::bgra && lane != 3 ? 2 - lane : lane]);
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    const auto bytes =
        static_cast<double>(region_.size[0] * region_.size[1] * format_.pixel_bytes());
    return {.work = bytes / bytes_per_gigabyte,
            .details = path_.details(),
            .queue = queue_for_variant(variant_),
            .batch = 100,
            .bytes = bytes};
  }

  /// Writes from the host: if poisoning used a fill, one that does nothing could pass the check.
  void poison(const Queue& queue) override {
    std::ranges::fill(strip_.bytes(), poison_byte);
    for (std::size_t top = 0; top < size_; top += strip_rows_) {
      queue.write_async(image_, strip_, strip_at(top));
    }
  }

  void run(const Queue& queue) override {
    if (format_.type <= ChannelType::float32) {
      queue.fill(image_,
                 color_as<float>(static_cast<float>(std::max(channel_of(format_.type).one, 1))),
                 region_);
    } else if (format_.type <= ChannelType::uint32) {
      queue.fill(image_, color_, region_);
    } else {
      queue.fill(image_, color_as<std::int32_t>(1), region_);
    }
  }

  bench::Check check(const Queue& queue) override {
    path_.read_from(queue);
    for (std::size_t y = 0; y < size_; ++y) {
      if (y % strip_rows_ == 0) {
        queue.read(image_, strip_.bytes(), strip_at(y));
      }
      const auto row = strip_.bytes().subspan(y % strip_rows_ * row_bytes_, row_bytes_);
      const auto& expected = y - region_.origin[1] < region_.size[1] ? filled_row_ : untouched_row_;
      if (const auto at = first_difference(row, expected)) {
        return {fmt::format("pixel {},{} has the byte {:#04x}, but should have {:#04x}",
                            *at / format_.pixel_bytes(), y, std::to_integer<int>(row[*at]),
                            std::to_integer<int>(expected[*at]))};
      }
    }
    return {.warnings = path_.warnings()};
  }

 private:
  [[nodiscard]] Region strip_at(std::size_t top) const {
    return {{0, top}, {size_, std::min(strip_rows_, size_ - top)}};
  }

  template <class T>
  [[nodiscard]] Vector<T, 4> color_as(T divisor) const {
    const auto lane = [&](std::size_t index) { return static_cast<T>(color_[index]) / divisor; };
    return {lane(0), lane(1), lane(2), lane(3)};
  }

  std::string variant_;
  PathReport path_{"fill"};
  std::size_t size_;
  ImageFormat format_;
  Region region_;
  Image image_;
  std::size_t row_bytes_;
  std::size_t strip_rows_;
  HostBuffer strip_;
  std::vector<std::byte> untouched_row_;
  std::vector<std::byte> filled_row_;
  uint4 color_{};
};

std::uint64_t largest_side(const DeviceInfo& device, const ImageFormat& format) {
  const auto pixels = largest_buffer(device, 1) / format.pixel_bytes();
  const auto by_memory = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(pixels)));
  return device.has_image_hardware
             ? std::min({by_memory, device.max_image_2d[0], device.max_image_2d[1]})
             : by_memory;
}

bool holds(std::uint64_t size, const std::vector<std::uint64_t>& box) {
  return box[2] <= size && box[3] <= size && box[0] <= size - box[2] && box[1] <= size - box[3];
}

std::vector<Values> fill_cases(const Values& options, const std::vector<DeviceInfo>& devices) {
  const auto box =
      options.has("region") ? options.numbers("region") : std::vector<std::uint64_t>{0, 0, 1, 1};
  if (box.size() != 4 || box[2] == 0 || box[3] == 0) {
    throw InvalidArgument{"--region must be X,Y,WIDTH,HEIGHT, with a width and height from 1 up"};
  }
  std::vector<Values> list;
  for (const auto& name : options.texts("pixel-format")) {
    const auto format = parse_image_format(name);
    auto sizes =
        fitting_sizes(options, {256, 512, 1024, 2048, 4096, 8192}, devices,
                      [&](const DeviceInfo& device) { return largest_side(device, format); });
    const auto too_small =
        std::erase_if(sizes, [&](std::uint64_t size) { return !holds(size, box); });
    if (too_small != 0 && (options.has("size") || sizes.empty())) {
      throw InvalidArgument{"--region reaches outside the image; name a larger --size"};
    }
    for (const auto size : sizes) {
      list.push_back({{"size", size}, {"pixel_format", name}});
      if (options.has("region")) {
        list.back().set("region", box);
      }
    }
  }
  return list;
}

}  // namespace

bench::Workload image_fill_workload() {
  return {
      .name = "image-fill",
      .summary = "Fills of a square image with one colour, read back and checked",
      .unit = "GB/s",
      .variants = {"tuned", "native", "kernel"},
      .options = {{"size", OptionKind::size_list, "pixels a side (default: 256 to 8192, doubling)"},
                  {"pixel-format", OptionKind::text_list, "such as r-float32 or rg-unorm16",
                   "rgba-uint8"},
                  {.name = "region",
                   .kind = OptionKind::number_list,
                   .help = "fill only this part",
                   .value_name = "X,Y,W,H"}},
      .cases = fill_cases,
      .prepare = [](const bench::Setup& setup) { return std::make_unique<FillJob>(setup); }};
}

}  // namespace gpx::workloads
