#pragma once

#include <array>
#include <concepts>
#include <cstddef>

namespace gpx {

/// One to three sizes or offsets: `n`, `{x, y}` or `{x, y, z}`. The default is "not given".
class Range {
 public:
  constexpr Range() = default;

  template <std::integral... Values>
    requires(sizeof...(Values) >= 1 && sizeof...(Values) <= 3)
  constexpr Range(Values... values)  // NOLINT(google-explicit-constructor)
      : values_{static_cast<std::size_t>(values)...}, dimensions_{sizeof...(Values)} {}

  /// 0 if not given.
  [[nodiscard]] constexpr std::size_t dimensions() const { return dimensions_; }
  /// 0 past the last dimension.
  [[nodiscard]] constexpr std::size_t operator[](std::size_t dimension) const {
    return values_.at(dimension);
  }

  constexpr bool operator==(const Range&) const = default;

 private:
  std::array<std::size_t, 3> values_{};
  std::size_t dimensions_ = 0;
};

/// The work-items of a launch, with OpenCL's meaning on every backend.
struct Grid {
  /// In work-items, not groups. With a zero in it, nothing runs.
  Range global{};
  /// The work-group size, which must divide `global`. Default: `Kernel::group_size_for(global)`.
  Range local{};
  /// Added to every global id.
  Range offset{};
  /// Without `local`, an OpenCL runtime chooses the work-group size. HIP has no such choice, so
  /// there gpx still makes it.
  bool runtime_chooses_local = false;
};

}  // namespace gpx
