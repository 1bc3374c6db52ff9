// Checks the comparison itself: the variant `slower` does 5% more work, and claims none of it.
#include <gpx/bench/workload.hpp>
#include <gpx/testing/compare.hpp>

namespace {

constexpr auto source = R"(
kernel void churn(global uint* out, uint steps) {
  // Zero, but not known to be the same in every work-item.
  uint x = (uint)get_global_id(0) >> 31;
  for (uint step = 0; step < steps; ++step) x = (x ^ (x >> 15)) * 2654435761u + step;
  out[get_global_id(0)] = x;
})";

class Churn : public gpx::bench::Job {
 public:
  explicit Churn(const gpx::bench::Setup& setup)
      : steps_{setup.variant == "slower" ? 2100U : 2000U},
        items_{setup.device.info().compute_units * 2048},
        kernel_{setup.device.build(gpx::Source::from_text(source)).kernel("churn")},
        out_{setup.device.create_buffer(items_ * sizeof(std::uint32_t))} {}

  [[nodiscard]] gpx::bench::JobInfo info() const override { return {.work = 1}; }
  void poison(const gpx::Queue& queue) override { queue.fill(out_, 0U); }
  void run(const gpx::Queue& queue) override {
    queue.launch(kernel_, {.global = items_}, out_, steps_);
  }

  gpx::bench::Check check(const gpx::Queue& queue) override {
    std::uint32_t x = 0;
    for (std::uint32_t step = 0; step < steps_; ++step) {
      x = ((x ^ (x >> 15)) * 2654435761U) + step;
    }
    std::vector<std::uint32_t> actual(items_);
    queue.read(out_, actual);
    return {.mismatch = gpx::testing::compare_exact(actual, std::vector(items_, x)).message,
            .reference = "the CPU"};
  }

 private:
  std::uint32_t steps_;
  std::size_t items_;
  gpx::Kernel kernel_;
  gpx::Buffer out_;
};

}  // namespace

int main(int argc, char** argv) {
  return gpx::bench::run_command_line(
      argc, argv,
      {{.name = "churn",
        .unit = "1/s",
        .variants = {"honest", "slower"},
        .prepare = [](const auto& setup) { return std::make_unique<Churn>(setup); },
        .languages = [](const auto&) { return std::vector{gpx::Language::opencl_c}; }}});
}
