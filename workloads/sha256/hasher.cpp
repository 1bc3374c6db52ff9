#include "workloads/sha256/hasher.hpp"

#include <algorithm>
#include <bit>

#include "kernels/cl/sha256_lanes.hpp"
#include "kernels/cl/sha256_plain.hpp"
#include "kernels/cl/sha256_tuned.hpp"
#include "kernels/hip/sha256_plain.hpp"
#include "kernels/hip/sha256_tuned.hpp"
#include "workloads/sha256/padding.hpp"

namespace gpx::workloads::sha256 {
namespace {

Source plain_source(Language language) {
  return language == Language::hip
             ? Source::from_text(kernels::hip_sha256_plain, language, "sha256_plain.hip")
             : Source::from_text(kernels::cl_sha256_plain, language, "sha256_plain.cl");
}

Source tuned_source(Language language) {
  return language == Language::hip
             ? Source::from_text(kernels::hip_sha256_tuned, language, "sha256_tuned.hip")
             : Source::from_text(kernels::cl_sha256_tuned, language, "sha256_tuned.cl");
}

bool is_nvidia(const DeviceInfo& device) {
  return device.architecture.starts_with("sm_");
}

/// `widest_load` is in bytes. Strides that it does not divide all share one build.
BuildOptions options_for(const DeviceInfo& device, std::size_t stride, std::size_t widest_load) {
  BuildOptions options{
      .defines = {"ALIGNMENT=" + std::to_string(stride % widest_load == 0 ? widest_load : 1)}};
  if (is_nvidia(device)) {
    options.defines.emplace_back("NVIDIA");
  }
  return options;
}

}  // namespace

Hasher::Hasher(const Device& device, Language language, const std::string& variant,
               std::size_t stride)
    : is_tuned_{variant == "tuned"} {
  const auto& info = device.info();
  if (!is_tuned_) {
    program_ = device.build(plain_source(language), options_for(info, stride, 4));
  } else if (info.type == DeviceType::cpu && language == Language::opencl_c) {
    lanes_ = std::bit_floor(std::clamp<std::size_t>(info.int_vector_width, 4, 16));
    group_size_ = 1;
    program_ =
        device.build(Source::from_text(kernels::cl_sha256_lanes, language, "sha256_lanes.cl"),
                     {.defines = {"LANES=" + std::to_string(lanes_)}});
  } else {
    auto options = options_for(info, stride, 16);
    if (is_nvidia(info)) {
      options.defines.emplace_back("BALANCE_PIPES");
    }
    program_ = device.build(tuned_source(language), options);
  }
  kernel_ = program_.kernel("sha256");
  group_size_ = std::min(group_size_, kernel_.info().max_group_size);
}

Grid Hasher::grid_for(std::size_t count) const {
  const auto per_group = lanes_ * group_size_;
  return {.global = (count + per_group - 1) / per_group * group_size_, .local = group_size_};
}

void Hasher::hash(const Queue& queue, const Buffer& data, const Messages& messages,
                  const Buffer& digests) const {
  const auto [stride, length, count] = messages;
  if (is_tuned_) {
    queue.launch(kernel_, grid_for(count), data, stride, length, count, digests,
                 padding_for(length), 1U);
  } else {
    queue.launch(kernel_, grid_for(count), data, stride, length, count, digests);
  }
}

bench::Values Hasher::describe(std::size_t count) const {
  auto details = bench::describe_launch(program_, kernel_, grid_for(count));
  details.set("lanes", lanes_);
  return details;
}

PieceHasher::PieceHasher(const Device& device, Language language)
    : program_{device.build(plain_source(language), options_for(device.info(), 1, 4))},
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
