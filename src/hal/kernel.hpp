#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <gpx/kernel.hpp>

#include "src/hal/buffer.hpp"
#include "src/hal/interface.hpp"

namespace gpx::backend {

using Extent = std::array<std::size_t, 3>;

/// The most arguments that a launch may have, so that backends need not allocate for them.
inline constexpr std::size_t max_arguments = 256;

/// The bits of a `sampler_t`. The address mode is twice gpx::AddressMode.
inline constexpr std::uint32_t sampler_normalized = 0x01;
inline constexpr std::uint32_t sampler_address_mask = 0x0e;
inline constexpr std::uint32_t sampler_nearest = 0x10;
inline constexpr std::uint32_t sampler_linear = 0x20;

/// On AMD, code that allows larger work-groups gets half the registers or fewer.
inline constexpr std::size_t usual_group_limit = 256;

/// What a compiler reports of a kernel.
struct KernelDescription {
  KernelInfo info{};
  std::string symbol{};
  /// HIP, in a version 1 bundle: a second entry point, for larger work-groups; or empty.
  std::string wide_symbol{};
  /// HIP C++, or a version 1 bundle: a last parameter, not among `info.parameters`, receives the
  /// global offset.
  bool takes_grid = false;
  /// HIP C++: one `local()` after the last parameter sizes `extern __shared__`.
  bool takes_extra_local = false;
  /// HIP, in a version 1 bundle: the local address from which the offsets of `local()` count.
  std::size_t dynamic_local_start = 0;
  /// The kernel was built to take images as buffers, and samplers as integers.
  bool emulates_images = false;
  /// In a version 1 bundle, gpx's own image code takes any four channels for RGBA.
  bool knows_bgra = true;

  // The rest is for OpenCL C on HIP.
  /// What follows the kernel's own parameters; see hidden_arguments.hpp.
  std::vector<std::string> hidden_arguments{};
  /// The grid may run as several launches, since the kernel gets its ids from hidden arguments.
  bool can_split_grid = false;
  /// The kernel reads its images through the texture units.
  bool takes_texture_images = false;
  /// A Specialization can allow groups above `usual_group_limit`.
  bool can_widen = false;
  /// A Specialization can take the other kind of image, or fix the formats of emulated ones.
  bool can_specialize_images = false;
};

class Kernel : public Interface {
 public:
  /// Completes the compiler's report with what only the loaded kernel knows.
  virtual void query(KernelInfo& info) = 0;
};

/// One checked argument of a launch. `kind` says which of the other members hold it.
/// No member has an initialiser, because each launch keeps `max_arguments` of these on the stack.
struct Argument {
  ParameterKind kind;
  std::uint32_t sampler_bits;  ///< A sampler, as the bits of a `sampler_t`.
  std::size_t size;            ///< The bytes of a value, or of local memory.
  const void* value;           ///< The caller's own copy of a value.
  Interface* object;           ///< A Buffer or an Image. An emulated image arrives as a buffer.

  static Argument of_value(const void* value, std::size_t size) {
    return {ParameterKind::value, 0, size, value, nullptr};
  }
  /// `buffer` may be null.
  static Argument of_buffer(Buffer* buffer) {
    return {ParameterKind::buffer, 0, 0, nullptr, buffer};
  }
  static Argument of_image(Interface* image) {
    return {ParameterKind::image, 0, 0, nullptr, image};
  }
  static Argument of_local_memory(std::size_t size) {
    return {ParameterKind::local_memory, 0, size, nullptr, nullptr};
  }
  static Argument of_sampler(std::uint32_t bits) {
    return {ParameterKind::sampler, bits, 0, nullptr, nullptr};
  }
};

/// Dimensions that are not used hold a size of 1 and an offset of 0. No size is 0.
struct Launch {
  Kernel* kernel = nullptr;
  std::size_t dimensions = 0;
  Extent global{};
  Extent local{};
  Extent offset{};
  std::span<const Argument> arguments;
  /// The runtime may choose another size than `local`.
  bool runtime_chooses_local = false;
};

}  // namespace gpx::backend
