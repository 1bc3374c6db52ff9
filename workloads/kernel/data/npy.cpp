#include "workloads/kernel/data/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {
namespace {

using enum ScalarType;
using base::after;
using base::before;

constexpr std::string_view magic = "\x93NUMPY";

struct Code {
  std::string_view text;
  ScalarType scalar;
};
constexpr auto codes = std::to_array<Code>({{"|i1", int8},
                                            {"|u1", uint8},
                                            {"<i2", int16},
                                            {"<u2", uint16},
                                            {"<i4", int32},
                                            {"<u4", uint32},
                                            {"<i8", int64},
                                            {"<u8", uint64},
                                            {"<f2", float16},
                                            {"<f4", float32},
                                            {"<f8", float64},
                                            {"|b1", uint8},
                                            {"<c8", float32},
                                            {"<c16", float64}});

/// What follows a key of the header, which is a Python dictionary.
std::string_view entry_of(std::string_view header, std::string_view key) {
  return base::trim(after(after(header, key), ":"));
}

}  // namespace

Npy parse_npy(std::string_view contents, const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    return InvalidArgument{base::quote(name) + " " + cause};
  };
  if (contents.size() < 12 || !contents.starts_with(magic) || contents[6] < 1 || contents[6] > 3) {
    throw refuse("is not a NumPy file of version 1 to 3");
  }
  const std::size_t start = contents[6] == 1 ? 10 : 12;
  std::uint32_t length = 0;
  std::memcpy(&length, &contents[8], start - 8);
  const auto header = base::replace_all(contents.substr(start, length), "\"", "'");
  const auto shape = entry_of(header, "'shape'");
  if (header.size() != length || !shape.starts_with('(')) {
    throw refuse("has a header that is cut short or damaged");
  }
  const auto type = before(after(entry_of(header, "'descr'"), "'"), "'");
  const auto* code = std::ranges::find(codes, type, &Code::text);
  if (code == codes.end() || !entry_of(header, "'descr'").starts_with('\'')) {
    throw refuse(fmt::format("has the type {:.20}, but must hold plain little-endian numbers",
                             base::quote(type)));
  }

  Npy array{.scalar = code->scalar, .data = contents.substr(start + length)};
  auto extents = base::split(before(shape.substr(1), ")"), ',');
  std::erase(extents, "");
  if (entry_of(header, "'fortran_order'").starts_with("True") && extents.size() > 1) {
    throw refuse("is in Fortran order; save numpy.ascontiguousarray of it");
  }
  if (type[1] == 'c') {
    extents.emplace_back("2");
  }
  constexpr std::size_t max_dimensions = 64;
  auto size = backend::size_of(array.scalar);
  for (const auto& text : extents) {
    const auto extent = base::parse_whole_number(text);
    if (!extent || __builtin_mul_overflow(size, *extent, &size) ||
        extents.size() > max_dimensions) {
      throw refuse("has a damaged shape");
    }
    array.shape.push_back(*extent);
  }
  if (size != array.data.size()) {
    throw refuse(
        fmt::format("has {} bytes of data, but its shape needs {}", array.data.size(), size));
  }
  return array;
}

std::string format_npy(const Npy& array) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t start = 10;
  auto header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}",
                            std::ranges::find(codes, array.scalar, &Code::scalar)->text,
                            fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
  header.append(alignment - 1 - ((start + header.size()) % alignment), ' ') += '\n';
  return (std::string{magic} + '\1' + '\0' + static_cast<char>(header.size() % 256) +
          static_cast<char>(header.size() / 256) + header)
      .append(array.data);
}

}  // namespace gpx::workloads::kernel
