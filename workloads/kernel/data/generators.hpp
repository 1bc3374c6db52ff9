#pragma once

#include <functional>

#include "workloads/kernel/data/array.hpp"

namespace gpx::workloads::kernel {

/// Scalars count up from 0, and wrap around in an integer type.
void fill_with_iota(Array& array);

/// Any integer, or a float from 0 to 1.
void fill_randomly(Array& array, std::uint64_t seed);

/// Gives the lowest and the highest value for scalars of a type.
using Bounds = std::function<std::pair<Number, Number>(ScalarType)>;
void fill_randomly(Array& array, std::uint64_t seed, const Bounds& bounds_for);

}  // namespace gpx::workloads::kernel
