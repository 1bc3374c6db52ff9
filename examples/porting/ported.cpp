// State 3 of docs/porting.md: gpx alone. GPX_DEVICE=hip or GPX_DEVICE=opencl picks the runtime.
#include <algorithm>

#include <gpx/gpx.hpp>

#include "picture.hpp"

namespace {

auto blur(const std::string& source_file, Pixels& pixels) {
  const auto device = gpx::open_device();
  const auto transfers = device.create_queue();
  const auto kernels = device.create_queue({.profiling = true});
  const gpx::ImageFormat format{gpx::Channels::rgba, gpx::ChannelType::uint8};
  const auto in = device.create_image({width, height}, format);
  const auto out = device.create_image({width, height}, format);
  const auto kernel = device
                          .build(gpx::Source::from_file(source_file),
                                 {.defines = {"RADIUS=" + std::to_string(radius)}})
                          .kernel("blur");

  const auto pinned = device.create_host_buffer(pixels.size());
  std::ranges::copy(pixels, pinned.as<std::uint8_t>().begin());
  const auto uploaded = transfers.submit([&] { transfers.write_async(in, pinned); });

  const gpx::Grid grid{.global = {whole_groups(width), whole_groups(height)},
                       .local = {group_side, group_side}};
  const auto blurred = kernels.submit({uploaded}, [&] {
    kernels.launch(kernel, grid, in, gpx::Sampler{.address = gpx::AddressMode::edge}, out,
                   gpx::local(tile_bytes));
  });

  transfers.marker({blurred});
  transfers.read(out, pixels);
  return blurred.duration().count();
}

}  // namespace

int main(int argc, char** argv) {
  return blur_test_card({argv, argv + argc}, blur);
}
