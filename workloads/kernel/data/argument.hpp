#pragma once

#include <functional>
#include <span>
#include <string>

#include <gpx/bench/values.hpp>
#include <gpx/range.hpp>
#include <gpx/sampler.hpp>

#include "workloads/kernel/data/array.hpp"
#include "workloads/kernel/expression.hpp"

namespace gpx::workloads::kernel {

/// One `--arg`, on the host.
struct Argument {
  ParameterKind kind = ParameterKind::unknown;
  /// A value, or the input of a buffer or an image. Empty for a null buffer.
  Array data{};
  std::size_t local_bytes = 0;
  Sampler sampler{};
  ImageFormat format{};
  ImageKind image_kind = ImageKind::image2d;
  Range image_size{};
  /// Whose rules of layout `data` follows.
  Language language = Language::opencl_c;
};

/// What the text of an argument may refer to.
struct ArgumentContext {
  std::uint64_t seed = 0;     ///< For random contents.
  std::size_t max_bytes = 0;  ///< The largest array that the device can hold.
  /// The names that expressions may use.
  Names names{};
  /// Returns the snapshot of the file that `@NAME` stands for.
  std::function<bench::File(const std::string& name)> file_named = [](const std::string& name) {
    return bench::File{name, name};
  };
  /// Of the source that declares the parameter. HIP C++ does not pad three-lane vectors.
  Language language = Language::opencl_c;
};

/// Throws InvalidArgument with the cause, NoValue for an expression that has none, or OutOfMemory
/// for an array that is larger than `context.max_bytes`.
Argument parse_argument(const std::string& text, const Parameter& parameter,
                        const ArgumentContext& context);

/// A twin gets the bytes that were laid out for the OpenCL C parameter. Throws InvalidArgument if
/// it would read them with another stride.
void check_twin_parameter(const Parameter& original, const Parameter& twin);

/// What the file says that a buffer or an image must hold, laid out like `argument.data.bytes`.
/// Throws InvalidArgument if the file's type, shape or size does not fit.
std::vector<std::byte> read_expected(const Argument& argument, const bench::File& file);

/// Throws InvalidArgument if the name promises a format that gpx does not write for the argument.
void check_saveable(const Argument& argument, const std::string& file_name);

/// The contents of a file of that name for `bytes`, which are laid out like `argument.data.bytes`.
std::string encode_for_file(const Argument& argument, std::span<const std::byte> bytes,
                            const std::string& file_name);

}  // namespace gpx::workloads::kernel
