// The suite's kernels that read images. GPUs round the weights of a linear filter to 8 bits, so on
// values from 0 to 1 each filtered axis may add an error of 1/256.

#include <algorithm>
#include <cmath>

#include "kernels/cl/suite/box_blur.hpp"
#include "kernels/cl/suite/convolve.hpp"
#include "kernels/cl/suite/median.hpp"
#include "kernels/cl/suite/resample.hpp"
#include "kernels/cl/suite/volume.hpp"
#include "workloads/suite/trial.hpp"

namespace gpx::workloads::suite {
namespace {

constexpr double filter_error = 1.0 / 256;

void volume(Trial& trial) {
  trial.build(kernels::cl_suite_volume);
  const int side = trial.by_size(16, 128, 1024);
  const int steps = trial.by_size(16, 64, 128);
  const auto density =
      trial.random_image(3, trial.by_size(8, 64, 256), {Channels::r, ChannelType::float32});
  const auto picture = trial.output<float>(side * side, {3 * filter_error, 1024}, [=](int i) {
    const int row = i / side;
    const double x = (i % side + 0.5) / side;
    const double y = (row + 0.5) / side;
    const double stride = 1 / (std::hypot(x - 0.4, y - 0.6, 4.0) * steps);
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
      const double along = stride * step;
      sum += density.filtered(0, (x + (x - 0.4) * along) * density.side,
                              (y + (y - 0.6) * along) * density.side, 4 * along * density.side);
    }
    return sum / steps;
  });
  trial.launch({{side, side}, {16, 8}}, density.image, picture, side, steps);
}

void resample(Trial& trial) {
  trial.build(kernels::cl_suite_resample);
  const int side = trial.by_size(32, 512, 5120);
  const ImageFormat format{Channels::rgba, ChannelType::unorm8};
  const auto source = trial.random_image(2, side * 3 / 4, format);
  const float4 matrix{0.75F, -0.125F, 0.125F, 0.75F};
  const float2 shift{1.3F, -2.6F};
  // The write may round by one more step.
  const Expectation expectation{2 * filter_error + 1.0 / 255};
  const auto target = trial.output_image(side, format, expectation, [=](int channel, int x, int y) {
    double sum = 0;
    for (const double v : {y + 0.25, y + 0.75}) {
      for (const double u : {x + 0.25, x + 0.75}) {
        sum += source.filtered(channel, matrix[0] * u + matrix[1] * v + shift[0],
                               matrix[2] * u + matrix[3] * v + shift[1]);
      }
    }
    return sum / 4;
  });
  trial.launch({{side, side}, {16, 16}}, source.image, target,
               Sampler{.filter = FilterMode::linear}, matrix, shift);
}

void convolve(Trial& trial) {
  trial.build(kernels::cl_suite_convolve);
  const int side = trial.by_size(32, 256, 2048);
  const ImageFormat format{Channels::rgba, ChannelType::float32};
  const auto in = trial.random_image(2, side, format);
  const auto weights = trial.random<float>(25, 0, 0.08);
  // 25 roundings of 6e-8 each.
  const auto out = trial.output_image(side, format, {4e-6}, [=](int channel, int x, int y) {
    double sum = 0;
    for (int tap = 0; tap < 25; ++tap) {
      sum += weights[tap] * in.at(channel, x + tap % 5 - 2, y + tap / 5 - 2);
    }
    return sum;
  });
  trial.launch({{side, side}, {16, 16}}, in.image, out, weights.buffer);
}

void box_blur(Trial& trial) {
  trial.build(kernels::cl_suite_box_blur);
  const int side = trial.by_size(16, 256, 2048);
  const ImageFormat format{Channels::rgba, ChannelType::uint8};
  const auto in = trial.random_image(2, side, format);
  const auto out = trial.output_image(side, format, {}, [=](int channel, int x, int y) {
    double sum = 0;
    for (int tap = 0; tap < 49; ++tap) {
      sum += in.at(channel, x + tap % 7 - 3, y + tap / 7 - 3);
    }
    return std::floor(sum / 49);
  });
  trial.launch({{side, side}}, in.image, out, 3);
}

void median(Trial& trial) {
  trial.build(kernels::cl_suite_median);
  const int side = trial.by_size(32, 512, 4096);
  const ImageFormat format{Channels::r, ChannelType::unorm8};
  const auto in = trial.random_image(2, side, format);
  const auto out = trial.output_image(side, format, {}, [=](int /*channel*/, int x, int y) {
    std::vector<double> window;
    for (int tap = 0; tap < 9; ++tap) {
      const int column = x + tap % 3 - 1;
      const int row = y + tap / 3 - 1;
      const bool is_inside = std::min(column, row) >= 0 && std::max(column, row) < side;
      window.push_back(is_inside ? in.at(0, column, row) : 0);
    }
    std::ranges::sort(window);
    return window[4];
  });
  trial.launch({{side, side}, {32, 8}}, in.image, out);
}

}  // namespace

std::vector<Recipe> image_recipes() {
  return {{"volume", volume},
          {"resample", resample},
          {"convolve", convolve},
          {"box-blur", box_blur},
          {"median", median}};
}

}  // namespace gpx::workloads::suite
