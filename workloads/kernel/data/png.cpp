#include "workloads/kernel/data/png.hpp"

#include <fmt/format.h>
#include <png.h>

#include <array>
#include <cstring>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

/// libpng's handler must not return. Its pointer is the start of the message.
[[noreturn]] void throw_png_error(png_structp png, png_const_charp cause) {
  throw InvalidArgument{*static_cast<const std::string*>(png_get_error_ptr(png)) +
                        base::one_line(cause)};
}

/// Warnings are about metadata, which gpx does not use.
void ignore_png_warning(png_structp /*png*/, png_const_charp /*cause*/) {}

/// libpng's state for reading or writing one file.
class PngFile {
 public:
  enum class Mode { read, write };

  PngFile(Mode mode, std::string error_start)
      : mode_{mode},
        error_start_{std::move(error_start)},
        png_{(mode == Mode::read ? png_create_read_struct : png_create_write_struct)(
            PNG_LIBPNG_VER_STRING, &error_start_, throw_png_error, ignore_png_warning)},
        info_{png_create_info_struct(png_)} {
    if (info_ == nullptr) {
      throw OutOfMemory{"libpng cannot start"};
    }
  }
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;
  ~PngFile() {
    mode_ == Mode::read ? png_destroy_read_struct(&png_, &info_, nullptr)
                        : png_destroy_write_struct(&png_, &info_);
  }

  [[nodiscard]] png_structp png() const { return png_; }
  [[nodiscard]] png_infop info() const { return info_; }

 private:
  Mode mode_;
  std::string error_start_;
  png_structp png_;
  png_infop info_;
};

void read_from_view(png_structp png, png_bytep into, std::size_t size) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (size > rest.size()) {
    png_error(png, "it is cut short");
  }
  std::memcpy(into, rest.data(), size);
  rest.remove_prefix(size);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng sets the type.
void append_to_string(png_structp png, png_bytep bytes, std::size_t size) {
  static_cast<std::string*>(png_get_io_ptr(png))
      ->append(reinterpret_cast<const char*>(bytes), size);
}

}  // namespace

Array parse_png(std::string_view contents, const std::string& name, std::size_t width,
                std::size_t height, std::size_t channels) {
  const PngFile file{PngFile::Mode::read, base::quote(name) + " cannot be read as PNG: "};
  auto* png = file.png();
  auto* info = file.info();
  png_set_read_fn(png, &contents, read_from_view);
  png_read_info(png, info);
  if (png_get_image_width(png, info) != width || png_get_image_height(png, info) != height) {
    throw InvalidArgument{fmt::format("{} is {}x{}, but the image is {}x{}", base::quote(name),
                                      png_get_image_width(png, info),
                                      png_get_image_height(png, info), width, height)};
  }
  png_set_expand(png);
  png_set_swap(png);
  png_set_interlace_handling(png);
  if (channels == 4) {
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
  }
  png_read_update_info(png, info);
  if (const std::size_t found = png_get_channels(png, info); found != channels) {
    throw InvalidArgument{
        fmt::format("{} has {} channels, but the image has {}; use an rgba- format",
                    base::quote(name), found, channels)};
  }

  const bool is_wide = png_get_bit_depth(png, info) == 16;
  Array pixels{vector_type(is_wide ? ScalarType::uint16 : ScalarType::uint8, channels),
               is_wide ? UINT16_MAX : UINT8_MAX};
  pixels.resize({height, width});
  std::vector<png_bytep> rows(height);
  for (std::size_t row = 0; row < height; ++row) {
    rows[row] = reinterpret_cast<png_bytep>(&pixels.bytes[row * width * pixels.size]);
  }
  png_read_image(png, rows.data());
  png_read_end(png, nullptr);
  return pixels;
}

std::string format_png(const Type& pixel, std::size_t width, std::size_t height,
                       std::span<const std::byte> bytes) {
  constexpr std::array color_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                   PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  std::string contents;
  const PngFile file{PngFile::Mode::write, "the image cannot be written as PNG: "};
  auto* png = file.png();
  png_set_write_fn(png, &contents, append_to_string, [](png_structp /*png*/) {});
  png_set_IHDR(png, file.info(), static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
               pixel.scalar == ScalarType::uint16 ? 16 : 8, color_types.at(pixel.lanes - 1),
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, file.info());
  png_set_swap(png);
  for (std::size_t row = 0; row < height; ++row) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(&bytes[row * width * pixel.size]));
  }
  png_write_end(png, nullptr);
  return contents;
}

}  // namespace gpx::workloads::kernel
