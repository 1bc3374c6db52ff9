#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include <gpx/error.hpp>

#include "workloads/common/cases.hpp"
#include "workloads/common/elements.hpp"
#include "workloads/common/path_report.hpp"
#include "workloads/common/programs.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::Values;

constexpr ImageFormat image_format{Channels::rgba, ChannelType::uint8};

/// The size of an image of `bytes`, as nearly square as powers of two allow.
Range image_size(std::size_t bytes, const Device& device) {
  const auto pixels = bytes / image_format.pixel_bytes();
  const auto width = std::size_t{1} << std::min(std::countr_zero(pixels | (1U << 30)),
                                                static_cast<int>(std::bit_width(pixels)) / 2);
  const auto& limit = device.info().max_image_2d;
  if (bytes % image_format.pixel_bytes() != 0 ||
      (!device.emulates_images() && (width > limit[0] || pixels / width > limit[1]))) {
    throw Unsupported{fmt::format(
        "no image of {} bytes fits the device's limits; use a smaller power of two", bytes)};
  }
  return {width, pixels / width};
}

/// One end of a transfer on the device.
struct DeviceMemory {
  Buffer buffer;
  Image image;

  void write(const Queue& queue, std::span<const std::byte> bytes) const {
    image ? queue.write(image, bytes) : queue.write(buffer, bytes);
  }
  void read(const Queue& queue, std::span<std::byte> bytes) const {
    image ? queue.read(image, bytes) : queue.read(buffer, bytes);
  }
};

class TransferJob final : public bench::Job {
 public:
  explicit TransferJob(const bench::Setup& setup)
      : variant_{setup.variant},
        is_upload_{setup.parameters.text("direction") == "to-device"},
        is_download_{setup.parameters.text("direction") == "from-device"},
        is_mapped_{setup.parameters.text("memory") == "mapped"},
        plain_queue_{setup.device.create_queue({.fast_paths = FastPaths::never})},
        data_(setup.parameters.number("size")),
        scratch_(data_.size()) {
    const auto& device = setup.device;
    const auto& memory = setup.parameters.text("memory");
    const auto allocate = [&] {
      return memory == "image"
                 ? DeviceMemory{{},
                                device.create_image(image_size(data_.size(), device), image_format)}
                 : DeviceMemory{device.create_buffer(data_.size()), {}};
    };
    random_bytes(setup.seed, 0, data_);
    if (!is_upload_) {
      from_ = allocate();
      from_.write(plain_queue_, data_);
    }
    if (!is_download_) {
      to_ = allocate();
    }
    if ((is_upload_ || is_download_) && (memory == "pinned" || memory == "image")) {
      pinned_ = device.create_host_buffer(data_.size());
      std::ranges::copy(data_, pinned_.bytes().begin());
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    // The host copies through a mapping, and the device's clock does not see that.
    return {.work = static_cast<double>(data_.size()) / bytes_per_gigabyte,
            .details = path_.details(),
            .has_device_time = !is_mapped_,
            .queue = queue_for_variant(variant_)};
  }

  void poison(const Queue& /*queue*/) override {
    std::ranges::fill(arrived(), std::byte{0xee});
    if (!is_download_) {
      to_.write(plain_queue_, arrived());
    }
  }

  void run(const Queue& queue) override {
    if (is_upload_) {
      upload(queue);
    } else if (is_download_) {
      download(queue);
    } else if (to_.image) {
      queue.copy(from_.image, to_.image);
    } else {
      queue.copy(from_.buffer, to_.buffer);
    }
  }

  bench::Check check(const Queue& queue) override {
    path_.read_from(queue);
    if (!is_download_) {
      to_.read(plain_queue_, arrived());
    }
    if (const auto at = first_difference(arrived(), data_)) {
      return {fmt::format("byte {} is {:#04x}, but should be {:#04x}", *at,
                          std::to_integer<int>(arrived()[*at]), std::to_integer<int>(data_[*at]))};
    }
    return {.warnings = path_.warnings()};
  }

 private:
  /// Where the host sees what was transferred.
  std::span<std::byte> arrived() { return is_download_ && pinned_ ? pinned_.bytes() : scratch_; }

  void upload(const Queue& queue) {
    if (pinned_) {
      to_.image ? queue.write_async(to_.image, pinned_) : queue.write_async(to_.buffer, pinned_);
    } else if (is_mapped_) {
      auto mapping = queue.map(to_.buffer, MapAccess::overwrite);
      std::ranges::copy(data_, mapping.bytes().begin());
      mapping.unmap();
    } else {
      to_.write(queue, data_);
    }
  }

  void download(const Queue& queue) {
    if (pinned_) {
      from_.image ? queue.read_async(from_.image, pinned_)
                  : queue.read_async(from_.buffer, pinned_);
    } else if (is_mapped_) {
      auto mapping = queue.map(from_.buffer, MapAccess::read);
      std::ranges::copy(mapping.bytes(), scratch_.begin());
      mapping.unmap();
    } else {
      from_.read(queue, scratch_);
    }
  }

  std::string variant_;
  PathReport path_{"transfer"};
  bool is_upload_;
  bool is_download_;
  bool is_mapped_;
  /// A queue without fast paths, for the checks: a fast path's bug could cancel out on the way
  /// back.
  Queue plain_queue_;
  std::vector<std::byte> data_;
  std::vector<std::byte> scratch_;
  HostBuffer pinned_;
  DeviceMemory from_;
  DeviceMemory to_;
};

std::vector<Values> transfer_cases(const Values& options, const std::vector<DeviceInfo>& devices) {
  const auto sizes =
      fitting_sizes(options, {4 << 10, 64 << 10, 1 << 20, 16 << 20, 256 << 20, 1 << 30}, devices,
                    [](const DeviceInfo& device) { return largest_buffer(device, 2); });
  std::vector<Values> list;
  for (const auto& direction : options.texts("direction")) {
    bool has_buffer_case = false;
    for (auto memory : options.texts("memory")) {
      // Within the device, the kind of host memory does not matter.
      if (direction == "on-device" && memory != "image") {
        if (std::exchange(has_buffer_case, true)) {
          continue;
        }
        memory = "buffer";
      }
      for (const auto size : sizes) {
        list.push_back({{"direction", direction}, {"memory", memory}, {"size", size}});
      }
    }
  }
  return list;
}

}  // namespace

bench::Workload transfer_workload() {
  return {
      .name = "transfer",
      .summary = "Copies to, from and within the device",
      .unit = "GB/s",
      .variants = {"tuned", "native", "staged"},
      .options = {choice_list("direction", "where the bytes go",
                              {"to-device", "from-device", "on-device"}),
                  choice_list("memory", "the kind of host memory, or an image and pinned memory",
                              {"pageable", "pinned", "mapped", "image"}),
                  {.name = "size",
                   .kind = bench::OptionKind::size_list,
                   .help = "bytes (default: 4KiB,64KiB,1MiB,16MiB,256MiB,1GiB)",
                   .value_in_all = "4KiB,16MiB"}},
      .cases = transfer_cases,
      .prepare = [](const bench::Setup& setup) { return std::make_unique<TransferJob>(setup); }};
}

}  // namespace gpx::workloads
