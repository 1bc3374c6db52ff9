#include <array>
#include <stdexcept>

#include "benchmarks/client/measurements.hpp"

namespace client {

void measure_launches(const Session& session) {
  constexpr cl_uint batch = 2000;
  const auto add =
      session.build("kernel void add(global uint* sum, uint term) { *sum += term; }", "add");
  std::array<cl_uint, 1> sum{};
  const auto device_sum = session.buffer(std::as_bytes(std::span{sum}));
  cl_uint expected = 0;

  const auto launch = [&](cl_uint term, cl_event* event) {
    set_argument(add, 0, device_sum.get());
    set_argument(add, 1, term);
    session.launch(add, 1, event);
    expected += term;
  };
  const auto measure = [&](const char* name, const auto& step) {
    const auto seconds = median_seconds([&] {
      for (cl_uint term = 1; term <= batch; ++term) {
        step(term);
      }
      session.finish();
    });
    session.read(device_sum, std::as_writable_bytes(std::span{sum}));
    if (sum[0] != expected) {
      throw std::runtime_error{std::string{name} + ": the sum is wrong"};
    }
    print_figure(name, "1/ms", batch / seconds / 1e3);
  };

  measure("launches", [&](cl_uint term) { launch(term, nullptr); });
  measure("launches, each with an event", [&](cl_uint term) {
    cl_event event = nullptr;
    launch(term, &event);
    check(clReleaseEvent(event), "clReleaseEvent");
  });
  measure("launches, each waited for", [&](cl_uint term) {
    launch(term, nullptr);
    session.finish();
  });
}

}  // namespace client
