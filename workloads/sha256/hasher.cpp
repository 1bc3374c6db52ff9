#include "workloads/sha256/hasher.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "kernels/cl/sha256_lanes.hpp"
#include "kernels/cl/sha256_plain.hpp"
#include "kernels/cl/sha256_tuned.hpp"
#include "kernels/hip/sha256_plain.hpp"
#include "kernels/hip/sha256_tuned.hpp"
#include "workloads/common/programs.hpp"
#include "workloads/sha256/padding.hpp"

namespace gpx::workloads::sha256 {
namespace {

/// Lengths of one alignment share a build.
BuildOptions options_for(const DeviceInfo& device, std::size_t length, bool is_tuned) {
  auto options = hash_options(device, is_tuned);
  const std::size_t narrowest_load = is_tuned ? 8 : 4;
  const auto alignment = std::gcd(length, is_tuned ? 16U : 4U);
  options.defines.push_back("ALIGNMENT=" +
                            std::to_string(alignment >= narrowest_load ? alignment : 1));
  return options;
}

}  // namespace

Hasher::Hasher(const Device& device, Language language, const std::string& variant,
               std::size_t length)
    : length_{length} {
  const auto& info = device.info();
  if (variant == "plain") {
    program_ =
        device.build(GPX_KERNEL_SOURCE(sha256_plain, language), options_for(info, length, false));
  } else if (lanes_ = hash_lanes(info, language); lanes_ > 1) {
    group_size_ = 1;
    program_ =
        device.build(Source::from_text(kernels::cl_sha256_lanes, language, "sha256_lanes.cl"),
                     {.defines = {"LANES=" + std::to_string(lanes_)}});
  } else {
    program_ =
        device.build(GPX_KERNEL_SOURCE(sha256_tuned, language), options_for(info, length, true));
  }
  if (variant != "plain") {
    padding_ = device.create_buffer(std::array{padding_for(length)});
  }
  kernel_ = program_.kernel("sha256");
  group_size_ = std::min(group_size_, kernel_.info().max_group_size);
}

Grid Hasher::grid_for(std::size_t count) const {
  return grid_of((count + lanes_ - 1) / lanes_, group_size_);
}

void Hasher::hash(const Queue& queue, const Buffer& data, std::size_t count, const Buffer& digests,
                  bool is_same_input) const {
  const std::size_t stride = is_same_input ? 0 : length_;
  if (padding_) {
    queue.launch(kernel_, grid_for(count), data, stride, length_, count, digests, padding_, 1U);
  } else {
    queue.launch(kernel_, grid_for(count), data, stride, length_, count, digests);
  }
}

bench::Values Hasher::describe(std::size_t count) const {
  auto details = bench::describe_launch(launch_for(count));
  details.set("lanes", lanes_);
  return details;
}

PieceHasher::PieceHasher(const Device& device, Language language)
    : program_{device.build(GPX_KERNEL_SOURCE(sha256_plain, language),
                            options_for(device.info(), 1, false))},
      kernel_{program_.kernel("sha256_piece")} {}

void PieceHasher::hash(const Queue& queue, const Buffer& data, const Chunk& chunk,
                       const Buffer& digests) const {
  const auto [length, before, total] = chunk.piece;
  queue.launch(kernel_, {.global = 1}, data, chunk.bytes - length, length, before, total, digests,
               chunk.whole_messages);
}

bench::Values PieceHasher::describe() const {
  return bench::describe_launch(program_, kernel_, {.global = 1});
}

}  // namespace gpx::workloads::sha256
