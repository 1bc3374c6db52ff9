#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "workloads/common/random_bytes.hpp"
#include "workloads/suite/input.hpp"
#include "workloads/suite/output.hpp"

namespace gpx::workloads::suite {

/// One kernel of the suite on one arm. A `Recipe` builds the kernel, declares its inputs and its
/// output, and sets its launch. No kernel reads its output, so every run does the same work.
class Trial final : public bench::Job {
 public:
  explicit Trial(const bench::Setup& setup);

  /// The number for this run's `--size`.
  [[nodiscard]] int by_size(int small, int medium, int large) const;
  /// Throws Unsupported on a device without double precision.
  void require_double() const;
  /// The kernel has the recipe's name, with `_` for `-`, so that profilers tell all of them apart.
  void build(std::string_view source, const std::string& options = "");

  template <class T>
  Input<T> input(std::vector<T> values) {
    const auto count = values.size();
    return repeated(std::move(values), count);
  }

  /// Seeded values from `low` to below `high`.
  template <class T>
  Input<T> random(int count, double low, double high) {
    // A prime, so that no two rows or tiles of an input are alike.
    constexpr int max_period = 1'048'573;
    std::vector<T> period(static_cast<std::size_t>(count < max_period ? count : max_period));
    auto counter = scramble(seed_ + ++inputs_made_);
    for (auto& value : period) {
      const auto fraction = static_cast<double>(scramble(++counter) >> 11) * 0x1p-53;
      value = static_cast<T>(low + fraction * (high - low));
    }
    return repeated(std::move(period), static_cast<std::size_t>(count));
  }

  /// A square or a cube of random pixels: floats from 0 to 1, or any 8-bit values.
  InputImage random_image(int dimensions, int side, const ImageFormat& format);

  /// `reference` gives each of the `count` scalars by its index. It is kept, so capture by value.
  template <class T>
  Buffer output(int count, const Expectation& expectation, std::function<double(int)> reference) {
    set_output(detail::scalar_type_of<T>(), sizeof(T), count, expectation, std::move(reference));
    return output_.buffer;
  }

  /// A square image, whose `reference` gives a channel of the pixel at x and y.
  Image output_image(int side, const ImageFormat& format, const Expectation& expectation,
                     const std::function<double(int channel, int x, int y)>& reference);

  /// Sets what `run` launches. Throws Unsupported if the device cannot take such groups.
  template <KernelArgument... Values>
  void launch(const Grid& grid, const Values&... values) {
    set_grid(grid);
    (add_argument(values), ...);
  }

  [[nodiscard]] bench::JobInfo info() const override;
  void poison(const Queue& queue) override { output_.poison(queue); }
  void run(const Queue& queue) override { queue.launch(kernel_, grid_, arguments_); }
  [[nodiscard]] bench::Check check(const Queue& queue) override;

 private:
  template <KernelArgument Value>
  void add_argument(const Value& value) {
    arguments_.set(arguments_.size(), value);
    if constexpr (std::is_same_v<Value, LocalMemory>) {
      local_argument_bytes_ += value.bytes;
    }
  }

  template <class T>
  Input<T> repeated(std::vector<T> period, std::size_t count) {
    auto buffer = repeat_on_device(std::as_bytes(std::span{period}), count * sizeof(T));
    return {std::move(buffer), std::make_shared<const std::vector<T>>(std::move(period))};
  }

  [[nodiscard]] Buffer repeat_on_device(std::span<const std::byte> period, std::size_t bytes) const;
  [[nodiscard]] Buffer create_buffer(std::size_t bytes) const;
  [[nodiscard]] Image create_image(const Range& size, const ImageFormat& format) const;
  void set_output(ScalarType type, std::size_t scalar_bytes, int count,
                  const Expectation& expectation, std::function<double(int)> reference);
  void set_grid(const Grid& grid);

  Device device_;
  Queue setup_queue_;
  std::string name_;
  std::string size_;
  std::uint64_t seed_;
  std::uint64_t inputs_made_ = 0;
  std::string options_;
  Program program_;
  Kernel kernel_;
  Grid grid_;
  Arguments arguments_;
  std::size_t local_argument_bytes_ = 0;
  Output output_;
};

struct Recipe {
  std::string name;
  std::function<void(Trial&)> set_up;
};

std::vector<Recipe> image_recipes();
std::vector<Recipe> maths_recipes();
std::vector<Recipe> array_recipes();
std::vector<Recipe> integer_recipes();

}  // namespace gpx::workloads::suite
