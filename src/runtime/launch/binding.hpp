#pragma once

#include <span>

#include <gpx/argument.hpp>

#include "src/hal/kernel.hpp"
#include "src/runtime/program/program_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx::detail {

/// Checks `arguments` against the kernel's parameters, and returns them, as a backend takes them,
/// at the start of `storage`.
std::span<const backend::Argument> bind_arguments(
    const QueueState& queue, const KernelState& kernel, std::span<const Argument> arguments,
    std::span<backend::Argument, backend::max_arguments> storage);

}  // namespace gpx::detail
