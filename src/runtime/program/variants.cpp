#include "src/runtime/program/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/program/program_state.hpp"

namespace gpx::detail {
namespace {

/// A kernel that meets many formats or samplers would spend its time in the compiler. So after its
/// first few variants, another is built only once it has been asked for several times.
constexpr std::size_t eager_variants = 2;
constexpr std::size_t launches_before_a_build = 4;

std::shared_ptr<ProgramState> specialized_program(const KernelState& kernel,
                                                  const backend::Specialization& wanted) {
  return std::make_shared<ProgramState>(kernel.program->device(),
                                        build_specialization(*kernel.program, wanted));
}

std::shared_ptr<KernelState> same_kernel_in(const std::shared_ptr<ProgramState>& program,
                                            const KernelState& kernel) {
  const auto& kernels = program->object().description().kernels;
  return std::make_shared<KernelState>(
      program,
      *std::ranges::find(kernels, kernel.description.symbol, &backend::KernelDescription::symbol));
}

/// Returns `Specialization::constants`, at the start of `storage`.
std::span<const std::uint32_t> image_constants(const backend::Launch& launch,
                                               std::span<const Argument> arguments,
                                               std::span<std::uint32_t> storage) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index].kind == ParameterKind::image) {
      const auto& image = state_of(*static_cast<const Image*>(arguments[index].object));
      storage[count++] = backend::format_code(image.shape().format);
    } else if (arguments[index].kind == ParameterKind::sampler) {
      storage[count++] = launch.arguments[index].sampler_bits;
    }
  }
  return storage.first(count);
}

}  // namespace

backend::Kernel& Variants::choose(const KernelState& kernel, const backend::Launch& launch,
                                  std::span<const Argument> arguments, PathLog& paths) {
  const auto& built = kernel.description;
  const bool is_emulated = kernel.device().emulates_images();
  const bool is_wide = built.can_widen && launch.local[0] * launch.local[1] * launch.local[2] >
                                              backend::usual_group_limit;
  if (built.can_specialize_images && (is_emulated || built.emulates_images)) {
    if (const auto* variant = for_images(kernel, launch, arguments, is_wide, paths)) {
      return variant->kernel.object();
    }
  } else if (built.takes_texture_images && is_emulated) {
    throw Unsupported{
        fmt::format("cannot launch {}: it was built for image hardware, but images are emulated",
                    built.info.name)};
  }
  return (is_wide ? widened(kernel) : kernel).kernel.object();
}

const KernelState* Variants::for_images(const KernelState& kernel, const backend::Launch& launch,
                                        std::span<const Argument> arguments, bool is_wide,
                                        PathLog& paths) {
  const bool is_emulated = kernel.device().emulates_images();
  std::array<std::uint32_t, backend::max_arguments> storage;  // NOLINT(*-member-init)
  const auto constants =
      image_constants(launch, arguments.first(is_emulated ? arguments.size() : 0), storage);
  const std::scoped_lock lock{mutex_};
  auto& known = for_images_[kernel.description.symbol];
  auto found = std::ranges::find_if(known, [&](const Variant& variant) {
    return variant.specialization.is_wide == is_wide &&
           std::ranges::equal(variant.specialization.constants, constants);
  });
  // Only a kernel that was built for this kind of image can run without a variant.
  const bool is_optional = kernel.description.emulates_images == is_emulated;
  if (found == known.end()) {
    const bool may_wait = is_optional && known.size() >= eager_variants;
    found =
        known.insert(found, {.specialization = {.kernel = kernel.description.symbol,
                                                .is_wide = is_wide,
                                                .emulates_images = is_emulated,
                                                .constants = {constants.begin(), constants.end()}},
                             .launches_to_wait = may_wait ? launches_before_a_build : 1});
  }
  if (found->launches_to_wait == 1) {
    try {
      found->kernel = same_kernel_in(specialized_program(kernel, found->specialization), kernel);
    } catch (const Unsupported&) {
      // A bundle runs without a compiler.
      if (!is_optional) {
        throw;
      }
    }
  }
  found->launches_to_wait -= found->launches_to_wait != 0 ? 1U : 0U;
  if (!found->kernel) {
    paths.note("a kernel for any image format",
               found->launches_to_wait != 0 ? "it has met too many formats to specialize each"
                                            : "there is no compiler to specialize it");
  }
  return found->kernel.get();
}

const KernelState& Variants::widened(const KernelState& kernel) {
  const std::scoped_lock lock{mutex_};
  if (!wide_program_) {
    wide_program_ = specialized_program(kernel, {.is_wide = true});
  }
  auto& wide = widened_[kernel.description.symbol];
  if (!wide) {
    wide = same_kernel_in(wide_program_, kernel);
  }
  return *wide;
}

}  // namespace gpx::detail
