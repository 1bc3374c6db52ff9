#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include <gpx/buffer.hpp>
#include <gpx/image.hpp>

/// A kernel's inputs, each on the device and as the host's reference reads it.
namespace gpx::workloads::suite {

/// The buffer repeats `period` to its end, so the host need not make or keep all of a large one.
template <class T>
struct Input {
  Buffer buffer;
  std::shared_ptr<const std::vector<T>> period;

  T operator[](int index) const {
    return (*period)[static_cast<std::size_t>(index) % period->size()];
  }
};

struct InputImage {
  Image image;
  /// The width, and also the height and any depth.
  int side;
  int channels;
  /// A channel as kernels read it, by its index among all of the image's.
  std::function<double(int)> scalar;

  /// A channel of the nearest pixel inside the image.
  [[nodiscard]] double at(int channel, int x, int y, int z = 0) const;
  /// What a linear filter gives at these unnormalised coordinates, clamped to the edge.
  [[nodiscard]] double filtered(int channel, double x, double y, double z = 0.5) const;
};

}  // namespace gpx::workloads::suite
