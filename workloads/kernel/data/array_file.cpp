#include "workloads/kernel/data/array_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "workloads/kernel/data/file_format.hpp"
#include "workloads/kernel/data/fitting.hpp"
#include "workloads/kernel/data/npy.hpp"
#include "workloads/kernel/data/png.hpp"

namespace gpx::workloads::kernel {
namespace {

/// A PNG file has its channels in the order RGBA.
bool is_2d_image(const Argument& argument) {
  return argument.kind == ParameterKind::image && argument.image_kind == ImageKind::image2d &&
         argument.format.channels != Channels::bgra;
}

Array raw_array(const Argument& argument, std::string_view contents, const std::string& name) {
  const auto& wanted = argument.data;
  const bool is_image = argument.kind == ParameterKind::image;
  if (is_image && contents.size() != wanted.bytes.size()) {
    throw InvalidArgument{fmt::format("{} has {} bytes of pixels, but must have {}",
                                      base::quote(name), contents.size(), wanted.bytes.size())};
  }
  if (contents.empty() || contents.size() % wanted.size != 0) {
    throw InvalidArgument{
        fmt::format("{} has {} bytes of data, but must have one or more elements of {} bytes",
                    base::quote(name), contents.size(), wanted.size)};
  }
  Array array{static_cast<const Type&>(wanted), wanted.one};
  array.resize({contents.size() / wanted.size});
  std::ranges::copy(std::as_bytes(std::span{contents}), array.bytes.begin());
  if (is_image) {
    array.shape = wanted.shape;
  }
  return array;
}

/// An array that came in the shape (N, 3) is saved in it, without the device's fourth lanes.
std::string npy_of(const Array& layout, std::span<const std::byte> bytes) {
  const auto bare = vector_type(layout.scalar, layout.lanes, Language::hip);
  if (layout.lanes != 3 || layout.size == bare.size || layout.shape.back() != 3) {
    return format_npy(layout, layout.shape, bytes);
  }
  std::vector<std::byte> packed(bytes.size() / layout.size * bare.size);
  for (std::size_t element = 0; element < bytes.size() / layout.size; ++element) {
    std::ranges::copy(bytes.subspan(element * layout.size, bare.size),
                      &packed[element * bare.size]);
  }
  return format_npy(layout, layout.shape, packed);
}

}  // namespace

Array read_array(const Argument& argument, const bench::File& file, std::size_t max_bytes,
                 bool is_raw) {
  const auto& wanted = argument.data;
  const auto contents = base::read_file(file.path, max_bytes);
  const auto format = is_raw ? FileFormat::raw : format_of_contents(contents, file.name, wanted);
  if (format == FileFormat::raw) {
    return raw_array(argument, contents, file.name);
  }
  if (format == FileFormat::npy) {
    auto array = parse_npy(contents, file.name);
    return argument.kind == ParameterKind::image
               ? fit_to_image(array, wanted, file.name)
               : fit_to_elements(std::move(array), wanted, argument.language, max_bytes, file.name);
  }
  if (!is_2d_image(argument)) {
    throw InvalidArgument{base::quote(file.name) +
                          " is a PNG file, which only a 2D image that is not bgra takes; write its "
                          "pixels with numpy.save, or for the "
                          "file's own bytes, use raw:@FILE or a name that ends in .raw"};
  }
  return fit_to_image(
      parse_png(contents, file.name, argument.image_size[0], argument.image_size[1], wanted.lanes),
      wanted, file.name);
}

std::vector<std::byte> read_expected(const Argument& argument, const bench::File& file) {
  const auto size = argument.data.bytes.size();
  // The file may have a header, and hold doubles where the argument has bytes.
  auto expected = read_array(argument, file, (sizeof(double) * size) + base::max_file_bytes, false);
  if (expected.bytes.size() != size) {
    throw InvalidArgument{fmt::format("{} has {} bytes of data, in {} elements, but must have {}",
                                      base::quote(file.name), expected.bytes.size(),
                                      expected.elements(), size)};
  }
  return std::move(expected.bytes);
}

void check_saveable(const Argument& argument, const std::string& file_name) {
  if (format_of_name(file_name, argument.data) != FileFormat::png) {
    return;
  }
  if (!is_2d_image(argument)) {
    throw InvalidArgument{
        base::quote(file_name) +
        " names a PNG file, which gpx writes only for a 2D image that is not bgra; use .npy"};
  }
  if (const auto scalar = argument.data.scalar;
      scalar != ScalarType::uint8 && scalar != ScalarType::uint16) {
    throw InvalidArgument{fmt::format("{} names a PNG file, which cannot hold {} pixels; use .npy",
                                      base::quote(file_name), to_string(argument.format))};
  }
}

std::string encode_for_file(const Argument& argument, std::span<const std::byte> bytes,
                            const std::string& file_name) {
  check_saveable(argument, file_name);
  const auto format = format_of_name(file_name, argument.data);
  if (format == FileFormat::png) {
    return format_png(argument.data, argument.image_size[0], argument.image_size[1], bytes);
  }
  return format == FileFormat::npy
             ? npy_of(argument.data, bytes)
             : std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace gpx::workloads::kernel
