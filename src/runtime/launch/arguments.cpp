#include <fmt/format.h>

#include <cstring>

#include <gpx/arguments.hpp>
#include <gpx/error.hpp>
#include <gpx/queue.hpp>

#include "src/hal/kernel.hpp"

namespace gpx {

Arguments& Arguments::set_bytes(std::size_t index, std::span<const std::byte> value) {
  return store(index, {.kind = ParameterKind::value, .size = value.size(), .object = value.data()});
}

Arguments& Arguments::store(std::size_t index, const detail::Argument& argument) {
  if (index >= backend::max_arguments) {
    throw InvalidArgument{fmt::format("there is no argument {}: gpx passes at most {}", index,
                                      backend::max_arguments)};
  }
  entries_.resize(std::max(entries_.size(), index + 1));
  auto& entry = entries_[index];
  entry.argument = argument;
  if (argument.object == nullptr) {
    entry.object = std::monostate{};
  } else if (argument.kind == ParameterKind::buffer) {
    entry.object = *static_cast<const Buffer*>(argument.object);
  } else if (argument.kind == ParameterKind::image) {
    entry.object = *static_cast<const Image*>(argument.object);
  } else if (argument.kind == ParameterKind::sampler) {
    entry.object = *static_cast<const Sampler*>(argument.object);
  } else if (argument.size <= sizeof(SmallValue)) {
    std::memcpy(entry.object.emplace<SmallValue>().data(), argument.object, argument.size);
  } else {
    const auto* bytes = static_cast<const std::byte*>(argument.object);
    entry.object = std::vector<std::byte>(bytes, bytes + argument.size);
  }
  return *this;
}

detail::Argument Arguments::at(std::size_t index) const {
  struct AddressOf {
    const void* operator()(std::monostate /*nothing*/) const { return nullptr; }
    const void* operator()(const SmallValue& bytes) const { return bytes.data(); }
    const void* operator()(const std::vector<std::byte>& bytes) const { return bytes.data(); }
    const void* operator()(const Buffer& buffer) const { return &buffer; }
    const void* operator()(const Image& image) const { return &image; }
    const void* operator()(const Sampler& sampler) const { return &sampler; }
  };
  auto argument = entries_[index].argument;
  argument.object = std::visit(AddressOf{}, entries_[index].object);
  return argument;
}

void Queue::launch(const Kernel& kernel, const Grid& grid, const Arguments& arguments) const {
  // One for each thread, so that launches stop allocating.
  thread_local std::vector<detail::Argument> list;
  list.resize(arguments.size());
  for (std::size_t index = 0; index < list.size(); ++index) {
    list[index] = arguments.at(index);
  }
  launch_with(kernel, grid, list);
}

}  // namespace gpx
