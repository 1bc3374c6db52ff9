#include "workloads/kernel/data/generators.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "src/base/parallel.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/common/random_bytes.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr int fraction_bits = 53;
constexpr std::uint64_t fraction_end = std::uint64_t{1} << fraction_bits;

/// Sets each scalar to what a function gives for its index. `maker_for(T{}, scalar)` returns that
/// function for each field. Indices advance by `step` from one element to the next.
void fill_runs(Array& array, const std::vector<Run>& runs, std::size_t step,
               const auto& maker_for) {
  std::size_t first = 0;
  for (const auto& run : runs) {
    with_type(run.scalar, [&](auto type) {
      const auto make = maker_for(type, run.scalar);
      base::parallel_for(
          array.elements(), grain_of(array),
          [make, first, step, bytes = std::span{array.bytes}.subspan(run.offset), size = array.size,
           count = run.count](std::size_t begin, std::size_t end) {
            for (auto element = begin; element < end; ++element) {
              for (std::size_t lane = 0; lane < count; ++lane) {
                write_at(bytes, (element * size) + (lane * sizeof(type)),
                         static_cast<decltype(type)>(make((element * step) + first + lane)));
              }
            }
          });
    });
    first += run.count;
  }
}

void fill_from_random_words(Array& array, std::uint64_t seed, const auto& maker_for) {
  const auto runs = runs_of(array, SpareLane::counted);
  fill_runs(array, runs, scalars_in(runs), [&](auto type, ScalarType scalar) {
    return [make = maker_for(type, scalar), key = scramble(seed)](std::uint64_t index) {
      return make(scramble(key + index + 1));
    };
  });
}

std::uint64_t fraction_bits_of(std::uint64_t word) {
  return word >> (64 - fraction_bits);
}

double fraction_of(std::uint64_t word) {
  return static_cast<double>(static_cast<std::int64_t>(fraction_bits_of(word))) * 0x1p-53;
}

// A seed's values are defined by arithmetic in Number, which is slow. The next two functions use
// it only where quicker arithmetic might round another way.

template <class T>
auto real_between(Number low, Number high) {
  const auto start = static_cast<double>(low);
  const auto width = static_cast<double>(high - low);
  const auto error = (std::abs(start) + width) * 0x1p-50;
  return [=](std::uint64_t word) {
    const auto fraction = fraction_of(word);
    const auto near = start + (fraction * width);
    const auto below = static_cast<T>(near - error);
    return below == static_cast<T>(near + error) && below != 0
               ? below
               : static_cast<T>(low + (fraction * (high - low)));
  };
}

template <class T>
auto integer_between(Number low, Number high) {
  const auto start = static_cast<T>(low);
  const auto count = static_cast<std::uint64_t>(std::min<Number>(high - low + 1, fraction_end));
  return [=](std::uint64_t word) {
    const auto product = static_cast<__uint128_t>(fraction_bits_of(word)) * count;
    if (static_cast<std::uint64_t>(product % fraction_end) + count < fraction_end) {
      return static_cast<T>(static_cast<std::uint64_t>(start) +
                            static_cast<std::uint64_t>(product >> fraction_bits));
    }
    return static_cast<T>(low + std::floor(fraction_of(word) * (high - low + 1)));
  };
}

}  // namespace

void fill_with_iota(Array& array) {
  const auto runs = runs_of(array, array.is_struct() ? SpareLane::left_out : SpareLane::counted);
  fill_runs(array, runs, scalars_in(runs_of(array)), [](auto /*type*/, ScalarType /*scalar*/) {
    return [](std::uint64_t index) { return static_cast<std::int64_t>(index); };
  });
}

void fill_randomly(Array& array, std::uint64_t seed) {
  if (!array.is_struct() && !backend::is_floating_point(array.scalar)) {
    random_bytes(seed, 0, array.bytes);
    return;
  }
  fill_from_random_words(array, seed, [](auto type, ScalarType /*scalar*/) {
    if constexpr (std::is_integral_v<decltype(type)>) {
      return [](std::uint64_t word) { return word; };
    } else {
      return [](std::uint64_t word) { return fraction_of(word); };
    }
  });
}

void fill_randomly(Array& array, std::uint64_t seed, const Bounds& bounds_for) {
  fill_from_random_words(array, seed, [&](auto type, ScalarType scalar) {
    const auto [low, high] = bounds_for(scalar);
    if constexpr (std::is_integral_v<decltype(type)>) {
      return integer_between<decltype(type)>(low, high);
    } else {
      return real_between<decltype(type)>(low, high);
    }
  });
}

}  // namespace gpx::workloads::kernel
