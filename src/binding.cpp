#include "src/binding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "src/buffer_state.hpp"
#include "src/image_state.hpp"
#include "support/text.hpp"
#include "support/type_names.hpp"

namespace gpx::detail {
namespace {

std::string describe(ParameterKind kind, ScalarType scalar, std::size_t lanes, std::size_t size) {
  switch (kind) {
    case ParameterKind::buffer:
      return "a buffer";
    case ParameterKind::local_memory:
      return "local memory";
    case ParameterKind::image:
      return "an image";
    case ParameterKind::sampler:
      return "a sampler";
    default:
      if (scalar == ScalarType::unknown && size == 0) {
        return "a value";
      }
      return scalar == ScalarType::unknown
                 ? fmt::format("a value of {} bytes", size)
                 : "a value of type " + support::type_name_of(scalar, lanes);
  }
}

[[noreturn]] void refuse(const KernelInfo& kernel, const std::string& cause) {
  throw InvalidArgument{fmt::format("cannot launch {}: {}", support::signature_of(kernel), cause)};
}

/// Signed and unsigned pass for each other, as they do in C; nothing else is converted.
bool is_same_scalar(ScalarType left, ScalarType right) {
  return left == right || left == ScalarType::unknown || right == ScalarType::unknown ||
         (support::size_of(left) == support::size_of(right) &&
          support::is_floating_point(left) == support::is_floating_point(right));
}

/// The bytes that an argument takes in a HIP kernel.
std::size_t passed_size(const Argument& argument) {
  switch (argument.kind) {
    case ParameterKind::buffer:
    case ParameterKind::image:
      return sizeof(void*);
    case ParameterKind::local_memory:
    case ParameterKind::sampler:
      return sizeof(std::uint32_t);
    default:
      return argument.size;
  }
}

bool has_size(const Argument& argument, std::size_t size) {
  // HIP's three-lane vectors lack OpenCL's padding, and take the first three lanes.
  return passed_size(argument) == size || (argument.lanes == 3 && argument.size / 4 * 3 == size);
}

bool fits(const Argument& argument, const Parameter& parameter) {
  if (parameter.kind != ParameterKind::unknown) {
    if (argument.kind != parameter.kind) {
      return false;
    }
    if (argument.kind != ParameterKind::value) {
      return true;
    }
  }
  return (parameter.size == 0 || has_size(argument, parameter.size)) &&
         is_same_scalar(argument.scalar, parameter.scalar);
}

void check_count(const backend::KernelDescription& kernel, std::span<const Argument> arguments) {
  const auto expected = kernel.info.parameters.size();
  const bool has_extra_local = kernel.takes_extra_local && arguments.size() == expected + 1 &&
                               arguments.back().kind == ParameterKind::local_memory;
  if (arguments.size() != expected && !has_extra_local) {
    refuse(kernel.info,
           fmt::format("it takes {} arguments, but got {}", expected, arguments.size()));
  }
  if (arguments.size() > backend::max_arguments) {
    refuse(kernel.info, fmt::format("gpx passes at most {} arguments", backend::max_arguments));
  }
}

void check_type(const KernelInfo& kernel, std::size_t index, const Argument& argument) {
  if (argument.kind == ParameterKind::unknown) {
    refuse(kernel, fmt::format("argument {} is not set", index));
  }
  if (index < kernel.parameters.size() && !fits(argument, kernel.parameters[index])) {
    const auto& wanted = kernel.parameters[index];
    refuse(kernel,
           fmt::format("argument {} is {}, but must be {}", index,
                       describe(argument.kind, argument.scalar, argument.lanes, argument.size),
                       describe(wanted.kind, wanted.scalar, wanted.lanes, wanted.size)));
  }
}

backend::Interface* bind_image(const KernelInfo& kernel, std::size_t index,
                               const ImageState& image) {
  const auto dimensions = image.shape().dimensions;
  const std::string_view type = kernel.parameters[index].type_name;
  if (!type.empty() && !type.ends_with(dimensions == 2 ? "image2d_t" : "image3d_t") &&
      !type.ends_with(dimensions == 2 ? "Image2D" : "Image3D")) {
    refuse(kernel,
           fmt::format("argument {} is a {}D image, but must be {}", index, dimensions, type));
  }
  if (image.native() != nullptr) {
    return image.native();
  }
  return &image.memory();
}

std::size_t bits_of(const KernelInfo& kernel, std::size_t index, const Sampler& sampler) {
  const auto [is_normalized, address, filter] = sampler;
  if (address < AddressMode::none || address > AddressMode::mirror ||
      (filter != FilterMode::nearest && filter != FilterMode::linear)) {
    refuse(kernel, fmt::format("argument {} has an unknown address mode or filter", index));
  }
  if (address >= AddressMode::repeat && !is_normalized) {
    refuse(kernel, fmt::format("argument {} repeats or mirrors, which needs normalized_coordinates",
                               index));
  }
  return (is_normalized ? backend::sampler_normalized : 0) |
         (static_cast<std::size_t>(address) * 2) |
         (filter == FilterMode::linear ? backend::sampler_linear : backend::sampler_nearest);
}

}  // namespace

std::span<const backend::Argument> bind_arguments(
    const QueueState& queue, const KernelState& kernel, std::span<const Argument> arguments,
    std::span<backend::Argument, backend::max_arguments> room) {
  const auto& info = kernel.description.info;
  const auto local_memory = queue.device().info().local_memory;
  check_count(kernel.description, arguments);

  auto local_left = local_memory - std::min(info.local_bytes, local_memory);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const auto& argument = arguments[index];
    check_type(info, index, argument);
    auto& bound = room[index];
    bound = {argument.kind, argument.size, nullptr, nullptr};
    if (argument.kind == ParameterKind::value) {
      bound.value = argument.object;
    } else if (argument.kind == ParameterKind::local_memory) {
      if (argument.size == 0 || argument.size > local_left) {
        refuse(info, fmt::format("argument {} asks for {} bytes of local memory, but must ask for "
                                 "1 to {}, which is what is left of the device's {}",
                                 index, argument.size, local_left, local_memory));
      }
      local_left -= argument.size;
    } else if (argument.kind == ParameterKind::image) {
      bound.object =
          bind_image(info, index, queue.use(*static_cast<const Image*>(argument.object)));
      bound.kind = static_cast<const Image*>(argument.object)->is_emulated() ? ParameterKind::buffer
                                                                             : ParameterKind::image;
    } else if (argument.kind == ParameterKind::sampler) {
      bound.size = bits_of(info, index, *static_cast<const Sampler*>(argument.object));
    } else if (argument.object != nullptr) {
      bound.object = &queue.use(*static_cast<const Buffer*>(argument.object)).as_argument();
    }
  }
  return room.first(arguments.size());
}

}  // namespace gpx::detail
