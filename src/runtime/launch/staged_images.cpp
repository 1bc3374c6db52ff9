#include "src/runtime/launch/staged_images.hpp"

#include "src/runtime/memory/image_state.hpp"

namespace gpx::detail {
namespace {

/// Calls `copy` with the address of the buffer, that of the staged pixels, and their size.
template <class Copy>
void for_each_staged_image(std::span<const Argument> arguments, const Copy& copy) {
  for (const auto& argument : arguments) {
    if (argument.kind != ParameterKind::image) {
      continue;
    }
    const auto& image = state_of(*static_cast<const Image*>(argument.object));
    if (image.shape().kind == ImageKind::image1d_buffer &&
        image.header().size() > backend::ImageHeader::pixel_offset) {
      auto staged = image.header().address();
      staged.offset += backend::ImageHeader::pixel_offset;
      copy(state_of(image.pixels()).address(), staged, image.pixels().size());
    }
  }
}

}  // namespace

void launch_with_staged_images(backend::Commands& commands, const backend::Launch& launch,
                               std::span<const Argument> arguments) {
  for_each_staged_image(arguments, [&](auto buffer, auto staged, std::size_t bytes) {
    commands.copy(buffer, staged, bytes);
  });
  commands.launch(launch);
  for_each_staged_image(arguments, [&](auto buffer, auto staged, std::size_t bytes) {
    commands.copy(staged, buffer, bytes);
  });
}

}  // namespace gpx::detail
