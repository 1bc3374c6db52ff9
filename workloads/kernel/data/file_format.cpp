#include "workloads/kernel/data/file_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

using namespace std::string_view_literals;

/// Up to three starts of a file, in which `?` stands for any byte.
using Magics = std::array<std::string_view, 3>;

/// A format that gpx neither reads nor writes.
struct ForeignFormat {
  std::string_view what;
  /// Each between spaces.
  std::string_view extensions;
  /// Too long to start a file of numbers by chance.
  Magics sure;
  /// So short that they count only in a file with one of the extensions.
  Magics likely{};
};

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"a NumPy .npz or other zip archive", " .npz .zip .pt .pth ", {"PK\3\4?\0"sv}, {"PK"}},
    {"a JPEG image",
     " .jpg .jpeg ",
     {"\xff\xd8\xff???JFIF", "\xff\xd8\xff???Exif", "\xff\xd8\xff\xdb\0"sv},
     {"\xff\xd8"}},
    {"gzip data", " .gz .tgz ", {"\x1f\x8b\x08??????\x03", "\x1f\x8b\x08??????\xff"}, {"\x1f\x8b"}},
    {"bzip2 data", " .bz2 ", {"BZh?1AY&SY"}},
    {"xz data", " .xz ", {"\3757zXZ\0"sv}},
    {"Zstandard data", " .zst ", {"\x28\xb5\x2f\xfd"}},
    {"an HDF5 file", " .h5 .hdf5 ", {"\x89HDF\r\n\x1a\n"}},
    {"a NetCDF file", " .nc ", {}, {"CDF"}},
    {"a MATLAB file", " .mat ", {"MATLAB ?.? MAT"}},
    {"a Matrix Market file", " .mtx ", {"%%MatrixMarket"}},
    {"a Parquet or Arrow file", " .parquet .arrow .feather ", {"PAR1\x15", "ARROW1"}},
    {"a safetensors file", " .safetensors ", {"????\0\0\0\0{\""sv}},
    {"a Python pickle", " .pkl .pickle ", {}, {"\x80"}},
    {"a GIF image", " .gif ", {"GIF87a", "GIF89a"}},
    {"a WebP image", " .webp ", {"RIFF????WEBP"}},
    {"WAV audio", " .wav ", {"RIFF????WAVE"}},
    {"a TIFF image", " .tif .tiff ", {"II*\0\x08\0\0\0"sv, "MM\0*\0\0\0\x08"sv}, {"II", "MM"}},
    {"a BMP image", " .bmp ", {"BM????\0\0\0\0??\0\0(\0\0\0"sv}, {"BM"}},
    {"an OpenEXR image", " .exr ", {}, {"v/1\x01"}},
    {"a Netpbm image", " .pbm .pgm .ppm .pnm .pam .pfm ", {}, {"P"}},
});

constexpr std::string_view text_extensions = " .csv .tsv .txt .json ";

std::string extension_of(const std::string& name) {
  return base::lowercase(std::filesystem::path{name}.extension().string());
}

bool is_among(const std::string& extension, std::string_view extensions) {
  return extensions.find(" " + extension + " ") != std::string_view::npos;
}

bool starts_with_any(std::string_view contents, const Magics& magics) {
  return std::ranges::any_of(magics, [&](std::string_view magic) {
    return !magic.empty() &&
           std::ranges::equal(magic, contents.substr(0, magic.size()),
                              [](char wanted, char c) { return wanted == '?' || wanted == c; });
  });
}

/// Text is what a buffer of characters holds, so only wider elements would misread it.
bool is_misread_text(const std::string& extension, const Type& type) {
  return is_among(extension, text_extensions) && type.size / type.lanes > 1;
}

}  // namespace

FileFormat format_of_contents(std::string_view contents, const std::string& name,
                              const Type& type) {
  const auto extension = extension_of(name);
  if (extension == ".raw") {
    return FileFormat::raw;
  }
  if (contents.starts_with("\x93NUMPY")) {
    return FileFormat::npy;
  }
  if (contents.starts_with("\x89PNG\r\n\x1a\n")) {
    return FileFormat::png;
  }
  const auto refuse = [&](std::string_view what) {
    return InvalidArgument{fmt::format(
        "{} is {}, which gpx does not read; write the array with numpy.save, or for the file's own "
        "bytes, use raw:@FILE or a name that ends in .raw",
        base::quote(name), what)};
  };
  for (const auto& format : foreign_formats) {
    if (starts_with_any(contents, format.sure) ||
        (is_among(extension, format.extensions) && starts_with_any(contents, format.likely))) {
      throw refuse(format.what);
    }
  }
  const auto is_control = [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  if (is_misread_text(extension, type) && std::ranges::none_of(contents, is_control)) {
    throw refuse("text");
  }
  // A file that lacks the start that its name promises is damaged, and its reader says so.
  if (extension == ".png") {
    return FileFormat::png;
  }
  return extension == ".npy" ? FileFormat::npy : FileFormat::raw;
}

FileFormat format_of_name(const std::string& name, const Type& type) {
  const auto extension = extension_of(name);
  if (extension == ".npy" || extension == ".png") {
    return extension == ".npy" ? FileFormat::npy : FileFormat::png;
  }
  const auto* foreign = std::ranges::find_if(
      foreign_formats, [&](const auto& format) { return is_among(extension, format.extensions); });
  if (foreign != foreign_formats.end() || is_misread_text(extension, type)) {
    throw InvalidArgument{fmt::format(
        "{} names {}, which gpx does not write; use .npy, .png for an image, or .bin for raw bytes",
        base::quote(name), foreign != foreign_formats.end() ? foreign->what : "text")};
  }
  return FileFormat::raw;
}

}  // namespace gpx::workloads::kernel
