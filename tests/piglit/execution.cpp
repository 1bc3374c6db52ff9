#include "tests/piglit/execution.hpp"

#include "tests/piglit/argument.hpp"

namespace gpx::piglit {
namespace {

Range range_of(const Section& test, const std::string& key) {
  std::array<std::size_t, 3> sizes{};
  const auto words = words_of(test.value(key));
  if (words.empty()) {
    return {};
  }
  for (std::size_t axis = 0; axis < std::min(sizes.size(), words.size()); ++axis) {
    sizes.at(axis) = std::stoul(words[axis]);
  }
  const auto [x, y, z] = sizes;
  const auto dimensions = test.value("dimensions");
  if (dimensions == "3") {
    return {x, y, z};
  }
  return dimensions == "2" ? Range{x, y} : Range{x};
}

Sampler sampler_of(const Argument& argument) {
  const std::map<std::string, AddressMode> modes{{"NONE", AddressMode::none},
                                                 {"CLAMP_TO_EDGE", AddressMode::edge},
                                                 {"CLAMP", AddressMode::clamp},
                                                 {"REPEAT", AddressMode::repeat},
                                                 {"MIRRORED_REPEAT", AddressMode::mirror}};
  const auto& properties = argument.properties;
  return {properties.at("normalized_coords") == "1", modes.at(properties.at("addressing_mode")),
          properties.at("filter_mode") == "LINEAR" ? FilterMode::linear : FilterMode::nearest};
}

Image image_of(const Device& device, const Argument& argument,
               const std::vector<std::byte>& pixels) {
  const std::map<std::string, ChannelType> types{{"FLOAT", ChannelType::float32},
                                                 {"SIGNED_INT8", ChannelType::int8},
                                                 {"UNSIGNED_INT8", ChannelType::uint8}};
  const auto& properties = argument.properties;
  return device.create_image(
      {std::stoul(properties.at("image_width")), std::stoul(properties.at("image_height"))},
      {static_cast<Channels>(argument.element.lanes),
       types.at(properties.at("image_channel_data_type"))},
      pixels);
}

struct Launch {
  Arguments arguments;
  std::map<std::size_t, Buffer> buffers;
  std::map<std::size_t, Image> images;

  void add(const Device& device, const Kernel& kernel, const Argument& argument,
           const std::vector<std::byte>& bytes) {
    const auto index = argument.index;
    if (argument.kind == ParameterKind::value) {
      arguments.set_bytes(index, bytes);
    } else if (argument.kind == ParameterKind::sampler) {
      arguments.set(index, sampler_of(argument));
    } else if (argument.kind == ParameterKind::image) {
      arguments.set(index, images[index] = image_of(device, argument, bytes));
    } else if (!argument.is_null) {
      arguments.set(index, buffers[index] = device.create_buffer(bytes));
    } else if (kernel.info().parameters.at(index).kind == ParameterKind::local_memory) {
      arguments.set(index, local(bytes.size()));
    } else {
      arguments.set(index, nullptr);
    }
  }
};

}  // namespace

std::string run_test(const Device& device, const Program& program, const Section& test) {
  const auto kernel = program.kernel(test.value("kernel_name"));
  Launch launch;
  std::vector<Argument> outputs;
  for (const auto& line : test.values("arg_out")) {
    const auto& output = outputs.emplace_back(line);
    // So that an output that is never written does not pass for zeros.
    launch.add(device, kernel, output, std::vector(output.bytes.size(), std::byte{0xa5}));
  }
  for (const auto& line : test.values("arg_in")) {
    const Argument input{line};
    launch.add(device, kernel, input, input.bytes);
  }
  const auto global = range_of(test, "global_size");
  const auto queue = device.create_queue();
  queue.launch(kernel,
               {global.dimensions() != 0 ? global : Range{1}, range_of(test, "local_size"),
                range_of(test, "global_offset")},
               launch.arguments);
  for (const auto& output : outputs) {
    std::vector<std::byte> actual(output.bytes.size());
    if (output.kind == ParameterKind::image) {
      queue.read(launch.images.at(output.index), actual);
    } else if (!output.is_null) {
      queue.read(launch.buffers.at(output.index), actual);
    }
    if (auto mismatch = output.is_null ? "" : output.mismatch(actual); !mismatch.empty()) {
      return mismatch;
    }
  }
  return "";
}

}  // namespace gpx::piglit
