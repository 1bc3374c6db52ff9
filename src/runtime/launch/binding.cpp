#include "src/runtime/launch/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "src/runtime/memory/buffer_state.hpp"
#include "src/runtime/memory/image_state.hpp"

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
                 : "a value of type " + backend::type_name_of(scalar, lanes);
  }
}

[[noreturn]] void refuse_arguments(const KernelInfo& kernel, const std::string& cause) {
  throw InvalidArgument{fmt::format("cannot launch {}: {}", backend::signature_of(kernel), cause)};
}

/// Signed and unsigned pass for each other, as they do in C; nothing else is converted.
bool is_same_scalar(ScalarType left, ScalarType right) {
  return left == right || left == ScalarType::unknown || right == ScalarType::unknown ||
         (backend::size_of(left) == backend::size_of(right) &&
          backend::is_floating_point(left) == backend::is_floating_point(right));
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
      return argument.kind == ParameterKind::sampler && backend::may_be_sampler(parameter);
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
    refuse_arguments(kernel.info,
                     fmt::format("it takes {} arguments, but got {}", expected, arguments.size()));
  }
  if (arguments.size() > backend::max_arguments) {
    refuse_arguments(kernel.info,
                     fmt::format("gpx passes at most {} arguments", backend::max_arguments));
  }
}

void check_type(const KernelInfo& kernel, std::size_t index, const Argument& argument) {
  if (argument.kind == ParameterKind::unknown) {
    refuse_arguments(kernel, fmt::format("argument {} is not set", index));
  }
  if (index < kernel.parameters.size() && !fits(argument, kernel.parameters[index])) {
    const auto& wanted = kernel.parameters[index];
    refuse_arguments(
        kernel, fmt::format("argument {} is {}, but must be {}", index,
                            describe(argument.kind, argument.scalar, argument.lanes, argument.size),
                            describe(wanted.kind, wanted.scalar, wanted.lanes, wanted.size)));
  }
}

/// The names of each kind's parameter in OpenCL C and in HIP C++, in the order of ImageKind.
constexpr auto image_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"image1d_t", "Image1D"},
    {"image1d_buffer_t", "Image1DBuffer"},
    {"image1d_array_t", "Image1DArray"},
    {"image2d_t", "Image2D"},
    {"image2d_array_t", "Image2DArray"},
    {"image3d_t", "Image3D"},
});

void require_known_order(const backend::KernelDescription& kernel, const ImageState& image) {
  if (!kernel.knows_bgra && image.shape().format.channels == Channels::bgra &&
      (image.native() == nullptr || image.device().info().backend == "hip")) {
    throw Unsupported{fmt::format(
        "cannot launch {}: its bundle predates bgra images; build it again", kernel.info.name)};
  }
}

backend::Argument bind_image(const backend::KernelDescription& description, std::size_t index,
                             const ImageState& image) {
  require_known_order(description, image);
  const auto& kernel = description.info;
  const auto kind = image.shape().kind;
  const std::string_view type = kernel.parameters[index].type_name;
  const auto is_named = [&](const auto& names) {
    return type.ends_with(names.first) || type.ends_with(names.second);
  };
  // A typedef's name tells nothing.
  if (!is_named(image_types.at(static_cast<std::size_t>(kind))) &&
      (std::ranges::any_of(image_types, is_named) || type.ends_with("_depth_t"))) {
    refuse_arguments(kernel, fmt::format("argument {} is a {} image, but must be {}", index,
                                         to_string(kind), type));
  }
  if (image.native() != nullptr) {
    return backend::Argument::of_image(image.native());
  }
  return backend::Argument::of_buffer(&image.as_emulated_argument());
}

std::uint32_t bits_of(const KernelInfo& kernel, std::size_t index, const Sampler& sampler) {
  const auto [is_normalized, address, filter] = sampler;
  if (address < AddressMode::none || address > AddressMode::mirror ||
      (filter != FilterMode::nearest && filter != FilterMode::linear)) {
    refuse_arguments(kernel,
                     fmt::format("argument {} has an unknown address mode or filter", index));
  }
  if (address >= AddressMode::repeat && !is_normalized) {
    refuse_arguments(
        kernel,
        fmt::format("argument {} repeats or mirrors, which needs normalized_coordinates", index));
  }
  return (is_normalized ? backend::sampler_normalized : 0) |
         (static_cast<std::uint32_t>(address) * 2) |
         (filter == FilterMode::linear ? backend::sampler_linear : backend::sampler_nearest);
}

/// Adds the argument's bytes to `local_used`, the local memory that the launch needs so far.
backend::Argument bind_local_memory(const DeviceInfo& device, const KernelInfo& kernel,
                                    std::size_t index, std::size_t bytes, std::size_t& local_used) {
  const auto left = device.local_memory - std::min(local_used, device.local_memory);
  if (bytes == 0 || bytes > left) {
    refuse_arguments(kernel,
                     fmt::format("argument {} asks for {} bytes of local memory, but must ask for "
                                 "1 to {}, which is what is left of the device's {}",
                                 index, bytes, left, device.local_memory));
  }
  local_used += bytes;
  return backend::Argument::of_local_memory(bytes);
}

backend::Argument bind_argument(const QueueState& queue,
                                const backend::KernelDescription& description, std::size_t index,
                                const Argument& argument, std::size_t& local_used) {
  const auto& kernel = description.info;
  check_type(kernel, index, argument);
  switch (argument.kind) {
    case ParameterKind::buffer: {
      const auto* buffer = static_cast<const Buffer*>(argument.object);
      return backend::Argument::of_buffer(buffer != nullptr ? &queue.use(*buffer).as_argument()
                                                            : nullptr);
    }
    case ParameterKind::local_memory:
      return bind_local_memory(queue.device().info(), kernel, index, argument.size, local_used);
    case ParameterKind::image:
      return bind_image(description, index, queue.use(*static_cast<const Image*>(argument.object)));
    case ParameterKind::sampler:
      return backend::Argument::of_sampler(
          bits_of(kernel, index, *static_cast<const Sampler*>(argument.object)));
    default:
      return backend::Argument::of_value(argument.object, argument.size);
  }
}

}  // namespace

std::span<const backend::Argument> bind_arguments(
    const QueueState& queue, const KernelState& kernel, std::span<const Argument> arguments,
    std::span<backend::Argument, backend::max_arguments> storage) {
  const auto& info = kernel.description.info;
  check_count(kernel.description, arguments);

  auto local_used = info.local_bytes;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    storage[index] = bind_argument(queue, kernel.description, index, arguments[index], local_used);
  }
  return storage.first(arguments.size());
}

}  // namespace gpx::detail
