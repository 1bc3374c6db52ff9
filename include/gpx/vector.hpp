#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace gpx {

/// A vector with OpenCL's size and alignment, in which three lanes take the room of four:
/// `gpx::Vector<float, 4>{1, 2, 3, 4}` is a `float4`.
template <class T, std::size_t Lanes>
  requires std::is_arithmetic_v<T> &&
           (Lanes == 2 || Lanes == 3 || Lanes == 4 || Lanes == 8 || Lanes == 16)
struct alignas(sizeof(T) * (Lanes == 3 ? 4 : Lanes)) Vector {
  std::array<T, Lanes> lanes;

  constexpr T& operator[](std::size_t lane) { return lanes.at(lane); }
  constexpr const T& operator[](std::size_t lane) const { return lanes.at(lane); }
  constexpr bool operator==(const Vector&) const = default;
};

using int2 = Vector<std::int32_t, 2>;
using int3 = Vector<std::int32_t, 3>;
using int4 = Vector<std::int32_t, 4>;
using uint2 = Vector<std::uint32_t, 2>;
using uint3 = Vector<std::uint32_t, 3>;
using uint4 = Vector<std::uint32_t, 4>;
using float2 = Vector<float, 2>;
using float3 = Vector<float, 3>;
using float4 = Vector<float, 4>;

}  // namespace gpx
