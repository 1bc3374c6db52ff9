#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpx::trace {

/// What a buffer or an image holds.
struct ElementType {
  enum class Kind {
    unknown,  ///< Words of 32 bits, compared as floats where both look like one.
    signed_integer,
    unsigned_integer,
    floating_point,
    signed_level,  ///< A normalised channel, which rounding may move by one.
    unsigned_level,
    fixed_point,  ///< Signed, with the tolerance of a float.
  };

  Kind kind = Kind::unknown;
  std::size_t scalar_bytes = 4;
  std::size_t lanes = 1;

  [[nodiscard]] std::size_t stored_lanes() const { return lanes == 3 ? 4 : lanes; }
};

/// The type of a built-in scalar or vector, such as "float4"; unknown for any other name.
ElementType type_named(std::string_view name);

struct Difference {
  std::string index;  ///< "[17]", "[17].s2"
  std::string expected;
  std::string actual;
};

/// The first element that differs. Both hold as many bytes. Two floats may differ by `tolerance`
/// times the larger of their size and the usual size of the expected ones, since a small value is
/// often the difference of large ones. The default suits the type.
std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const ElementType& type,
                                           std::optional<double> tolerance);

/// What programs often keep in a buffer that is declared as `type`: floats in bytes, and sums of
/// floats in longs, as large fixed-point numbers. Nothing if `contents` do not look like that.
std::optional<ElementType> disguised_type(const ElementType& type, std::string_view contents);

}  // namespace gpx::trace
