// State 2 of docs/porting.md: gpx builds and launches, on the objects of the OpenCL host code.

// First, since it chooses the version of OpenCL's headers.
// clang-format off
#include "opencl_host.hpp"
// clang-format on

#include <gpx/gpx.hpp>
#include <gpx/native/opencl.hpp>

namespace {

namespace native = gpx::native::opencl;

auto blur(const std::string& source_file, Pixels& pixels) {
  const Host host;
  const auto device = native::adopt_device(host.context, host.device);
  const auto kernels = native::adopt_queue(device, host.kernels);
  const auto in = native::adopt_image(device, host.in);
  const auto out = native::adopt_image(device, host.out);
  const auto kernel = device
                          .build(gpx::Source::from_file(source_file),
                                 {.defines = {"RADIUS=" + std::to_string(radius)}})
                          .kernel("blur");

  auto* upload = host.upload(pixels);
  const auto uploaded = native::adopt_event(device, upload);
  clReleaseEvent(upload);

  const gpx::Grid grid{.global = {whole_groups(width), whole_groups(height)},
                       .local = {group_side, group_side}};
  const auto blurred = kernels.submit({uploaded}, [&] {
    kernels.launch(kernel, grid, in, gpx::Sampler{.address = gpx::AddressMode::edge}, out,
                   gpx::local(tile_bytes));
  });

  host.download(native::handle_of(blurred), pixels);
  return blurred.duration().count();
}

}  // namespace

int main(int argc, char** argv) {
  return blur_test_card({argv, argv + argc}, blur);
}
