#include "backends/hip/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include <gpx/error.hpp>

#include "backends/hip/buffer.hpp"
#include "backends/hip/image.hpp"
#include "src/hal/hidden_arguments.hpp"

namespace gpx::hip {
namespace {

/// The limits that hold on both vendors: AMD's for work-items, and NVIDIA's for groups.
constexpr std::size_t max_work_items = 0xffff'ffff;
constexpr std::size_t widest_group = 1024;
constexpr backend::Extent max_groups{0x7fff'ffff, 0xffff, 0xffff};

/// gpx::Grid, as kernels see it.
struct GridArgument {
  backend::Extent offset;
  std::size_t dimensions;
};

/// A kernel's arguments as HIP takes them: the address of each.
class PackedArguments {
 public:
  // NOLINTNEXTLINE(*-member-init): the arrays are large, and filled as far as they are used.
  PackedArguments(const backend::Launch& launch, const backend::KernelDescription& kernel)
      : grid_{launch.offset, launch.dimensions},
        start_{static_cast<unsigned>(kernel.dynamic_local_start)} {
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
      addresses_[index] = pack(launch.arguments[index], kernel, slots_[index]);
    }
    if (kernel.takes_grid) {
      addresses_[kernel.info.parameters.size()] = &grid_;
    }
  }

  /// `hidden` is read at each launch, so it may change between them.
  void append(backend::HiddenArguments& hidden, std::span<const std::size_t> words,
              std::size_t place) {
    for (const auto word : words) {
      addresses_[place++] = reinterpret_cast<std::uint64_t*>(&hidden) + word;
    }
  }

  /// The kernel was launched with native images, or the core would have refused it.
  void append(std::span<const backend::Argument> arguments,
              std::span<const backend::ImageWord> words, std::size_t place) {
    for (const auto& [argument, word] : words) {
      addresses_[place++] = static_cast<Image*>(arguments[argument].object)->header_word(word);
    }
  }

  [[nodiscard]] void** addresses() { return addresses_.data(); }
  [[nodiscard]] unsigned shared_bytes() const { return shared_bytes_; }

 private:
  union Slot {
    void* pointer;
    std::uint32_t word;
  };

  void* pack(const backend::Argument& argument, const backend::KernelDescription& kernel,
             Slot& slot) {
    if (argument.kind == ParameterKind::value) {
      return const_cast<void*>(argument.value);
    }
    if (argument.kind == ParameterKind::buffer) {
      slot.pointer =
          argument.object != nullptr ? static_cast<Buffer*>(argument.object)->pointer() : nullptr;
    } else if (argument.kind == ParameterKind::image) {
      const auto* image = static_cast<Image*>(argument.object);
      slot.pointer = kernel.takes_texture_images ? image->pointer_for_opencl_c() : image->header();
    } else if (argument.kind == ParameterKind::sampler) {
      slot.word = argument.sampler_bits;
    } else {
      // Each local argument gets a part of the launch's dynamic shared memory. Its size is a
      // multiple of its element's, so the size's lowest set bit is enough alignment.
      const auto size = static_cast<unsigned>(argument.size);
      const auto alignment = std::clamp(size & (0 - size), 16U, 128U);
      slot.word = ((start_ + shared_bytes_ + alignment - 1) / alignment * alignment) - start_;
      shared_bytes_ = slot.word + size;
    }
    return &slot;
  }

  std::array<void*, backend::max_arguments + backend::hidden_argument_names.size() +
                        backend::max_image_words>
      addresses_;
  std::array<Slot, backend::max_arguments> slots_;
  GridArgument grid_;
  unsigned start_;
  unsigned shared_bytes_ = 0;
};

backend::HiddenArguments hidden_arguments_of(const backend::Launch& launch,
                                             const std::array<unsigned, 3>& groups,
                                             const PrintfMemory& printf_memory) {
  return {.first_id = launch.offset,
          .first_group = {},
          .offset = launch.offset,
          .global_size = launch.global,
          .local_size = launch.local,
          .group_count = {groups[0], groups[1], groups[2]},
          .dimensions = launch.dimensions,
          .printf_count = std::bit_cast<std::uint64_t>(printf_memory.count),
          .printf_items = std::bit_cast<std::uint64_t>(printf_memory.items)};
}

}  // namespace

Kernel::Entry::Entry(int device, hipModule_t module, const std::string& symbol) {
  use_device(device);
  check(hipModuleGetFunction(&function, module, symbol.c_str()), "hipModuleGetFunction");
  int limit = 0;
  check(hipFuncGetAttribute(&limit, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function),
        "hipFuncGetAttribute");
  max_group_size = static_cast<std::size_t>(limit);
}

Kernel::Kernel(int device, hipModule_t module, const backend::KernelDescription& description,
               const std::vector<std::string>& printf_strings)
    : device_{device},
      description_{&description},
      usual_{device, module, description.symbol},
      wide_{description.wide_symbol.empty() ? usual_
                                            : Entry{device, module, description.wide_symbol}} {
  const auto& names = backend::hidden_argument_names;
  for (const auto& name : description.hidden_arguments) {
    const auto& parameters = description.info.parameters;
    if (const auto word = backend::parse_image_word(name);
        word && description.takes_texture_images && word->argument < parameters.size() &&
        parameters[word->argument].kind == ParameterKind::image &&
        image_words_.size() < backend::max_image_words) {
      image_words_.push_back(*word);
      continue;
    }
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw Unsupported{fmt::format("kernel {} takes {}, which this gpx does not know; update gpx",
                                    description.info.name, name)};
    }
    hidden_words_.push_back(static_cast<std::size_t>(found - names.begin()));
    printf_strings_ = name == "printf_items" ? &printf_strings : printf_strings_;
  }
}

void Kernel::query(KernelInfo& info) {
  info.max_group_size = description_->can_widen ? widest_group : wide_.max_group_size;
  info.preferred_group_multiple =
      static_cast<std::size_t>(device_attribute(device_, hipDeviceAttributeWarpSize));
}

std::array<unsigned, 3> Kernel::count_groups(const backend::Launch& launch) const {
  std::array<unsigned, 3> groups{1, 1, 1};
  for (std::size_t axis = 0; axis < launch.dimensions; ++axis) {
    const auto count = launch.global[axis] / launch.local[axis];
    const auto limit =
        description_->can_split_grid && axis != 0 ? max_work_items : max_groups[axis];
    if (launch.global[axis] > max_work_items || count > limit) {
      throw Unsupported{fmt::format(
          "cannot launch {}: dimension {} has {} work-items in {} groups, but HIP allows {} in {}",
          description_->info.name, axis, launch.global[axis], count, max_work_items, limit)};
    }
    groups[axis] = static_cast<unsigned>(count);
  }
  return groups;
}

void Kernel::launch(const backend::Launch& launch, hipStream_t stream,
                    const PrintfMemory& printf_memory) const {
  if (!description_->takes_grid && !description_->can_split_grid &&
      (launch.offset[0] | launch.offset[1] | launch.offset[2]) != 0) {
    throw Unsupported{fmt::format(
        "cannot launch {} with an offset: HIP has none, so the kernel must take a gpx::Grid as its "
        "last parameter, and not be extern \"C\"",
        description_->info.name)};
  }
  const auto groups = count_groups(launch);
  const auto local = [&](std::size_t axis) { return static_cast<unsigned>(launch.local[axis]); };
  PackedArguments arguments{launch, *description_};
  const auto& entry =
      std::size_t{local(0)} * local(1) * local(2) <= usual_.max_group_size ? usual_ : wide_;
  auto hidden = hidden_arguments_of(launch, groups, printf_memory);
  arguments.append(hidden, hidden_words_, launch.arguments.size());
  arguments.append(launch.arguments, image_words_, launch.arguments.size() + hidden_words_.size());
  // Moves the hidden arguments to the part of the grid that starts at a group, and returns its
  // size.
  const auto part_from = [&](std::size_t axis, std::size_t group) {
    hidden.first_group[axis] = group;
    hidden.first_id[axis] = launch.offset[axis] + (group * launch.local[axis]);
    return static_cast<unsigned>(std::min(groups[axis] - group, max_groups[axis]));
  };
  for (std::size_t z = 0; z < groups[2]; z += max_groups[2]) {
    for (std::size_t y = 0; y < groups[1]; y += max_groups[1]) {
      check(hipModuleLaunchKernel(entry.function, groups[0], part_from(1, y), part_from(2, z),
                                  local(0), local(1), local(2), arguments.shared_bytes(), stream,
                                  arguments.addresses(), nullptr),
            "hipModuleLaunchKernel");
    }
  }
}

}  // namespace gpx::hip
