#include "workloads/suite/input.hpp"

#include <algorithm>
#include <cmath>

namespace gpx::workloads::suite {

double InputImage::at(int channel, int x, int y, int z) const {
  const auto inside = [&](int position) { return std::clamp(position, 0, side - 1); };
  return scalar(((inside(z) * side + inside(y)) * side + inside(x)) * channels + channel);
}

double InputImage::filtered(int channel, double x, double y, double z) const {
  const auto between_centres = [](double position, const auto& value_at) {
    const double before = std::floor(position - 0.5);
    const int index = static_cast<int>(before);
    return std::lerp(value_at(index), value_at(index + 1), position - 0.5 - before);
  };
  return between_centres(z, [&](int slice) {
    return between_centres(y, [&](int row) {
      return between_centres(x, [&](int column) { return at(channel, column, row, slice); });
    });
  });
}

}  // namespace gpx::workloads::suite
