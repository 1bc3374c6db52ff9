#pragma once

#include <array>
#include <cstdint>

namespace gpx::backend {

/// What OpenCL C can ask of its launch, and HIP does not tell. A kernel takes those that it needs
/// after its own parameters. A grid that is too tall for HIP runs as several launches, each with
/// its own `first_id` and `first_group`.
struct HiddenArguments {
  std::array<std::uint64_t, 3> first_id;
  std::array<std::uint64_t, 3> first_group;
  std::array<std::uint64_t, 3> offset;
  std::array<std::uint64_t, 3> global_size;
  std::array<std::uint64_t, 3> local_size;
  std::array<std::uint64_t, 3> group_count;
  std::uint64_t dimensions;
  std::uint64_t printf_count;
  std::uint64_t printf_items;
};

/// A name for each word above, in order. Bundles store these names, and a built-in function gets
/// NAME by calling `gpx_hidden_NAME`, which may return only the word's low bits.
inline constexpr std::array hidden_argument_names{
    "first_id_x",    "first_id_y",    "first_id_z",    "first_group_x", "first_group_y",
    "first_group_z", "offset_x",      "offset_y",      "offset_z",      "global_size_x",
    "global_size_y", "global_size_z", "local_size_x",  "local_size_y",  "local_size_z",
    "group_count_x", "group_count_y", "group_count_z", "dimensions",    "printf_count",
    "printf_items"};
static_assert(sizeof(HiddenArguments) == hidden_argument_names.size() * sizeof(std::uint64_t));

}  // namespace gpx::backend
