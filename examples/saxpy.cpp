// The smallest whole program. GPX_DEVICE=hip or GPX_DEVICE=opencl picks the runtime.
#include <iostream>
#include <vector>

#include <gpx/gpx.hpp>

constexpr auto source = R"(
kernel void saxpy(global float* y, global const float* x, float a) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
})";

int main() try {
  std::vector<float> values{1, 2, 3, 4};
  const auto device = gpx::open_device();
  const auto queue = device.create_queue();
  const auto saxpy = device.build(gpx::Source::from_text(source)).kernel("saxpy");
  const auto x = device.create_buffer(values);
  const auto y = device.create_buffer(values);
  queue.launch(saxpy, {.global = values.size()}, y, x, 2.0F);
  queue.read(y, values);

  std::cout << device.info().name << ": 4 + 2 * 4 = " << values.back() << '\n';
  return values == std::vector<float>{3, 6, 9, 12} ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
