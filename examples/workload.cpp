// A workload of your own, with the whole command line of gpx-run:
//
//     example-workload --backend opencl,hip squares --count 1M

#include <gpx/bench/workload.hpp>
#include <gpx/testing/compare.hpp>
#include <gpx/testing/values.hpp>

constexpr auto source =
    "kernel void square(global const float* x, global float* y)"
    "{ size_t i = get_global_id(0); y[i] = x[i] * x[i]; }";

class Squares : public gpx::bench::Job {
 public:
  explicit Squares(const gpx::bench::Setup& setup)
      : values_{gpx::testing::random_values<float>(setup.options.number("count"), setup.seed)},
        kernel_{setup.device.build(gpx::Source::from_text(source, gpx::Language::opencl_c))
                    .kernel("square")},
        x_{setup.device.create_buffer(values_)},
        y_{setup.device.create_buffer(x_.size())} {}

  [[nodiscard]] gpx::bench::JobInfo info() const override {
    // In gigabytes, read and written.
    return {.work = 2e-9 * static_cast<double>(x_.size())};
  }
  void poison(const gpx::Queue& queue) override { queue.fill(y_, -1.0F); }
  void run(const gpx::Queue& queue) override {
    queue.launch(kernel_, {.global = values_.size()}, x_, y_);
  }

  gpx::bench::Check check(const gpx::Queue& queue) override {
    auto expected = values_;
    for (auto& value : expected) {
      value *= value;
    }
    std::vector<float> actual(values_.size());
    queue.read(y_, actual);
    return {.mismatch = gpx::testing::compare_ulp(actual, expected, 1).message,
            .reference = "the CPU"};
  }

 private:
  std::vector<float> values_;
  gpx::Kernel kernel_;
  gpx::Buffer x_;
  gpx::Buffer y_;
};

int main(int argc, char** argv) {
  return gpx::bench::run_command_line(
      argc, argv,
      {{.name = "squares",
        .unit = "GB/s",
        .options = {{"count", gpx::bench::OptionKind::size, "floats to square", "16M"}},
        .prepare = [](const auto& setup) { return std::make_unique<Squares>(setup); },
        .languages = [](const auto&) { return std::vector{gpx::Language::opencl_c}; }}});
}
