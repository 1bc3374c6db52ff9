#pragma once

#include <span>

#include <gpx/argument.hpp>
#include <gpx/backend/kernel.hpp>

#include "src/program_state.hpp"
#include "src/queue_state.hpp"

namespace gpx::detail {

/// Checks `arguments` against the kernel's parameters, and returns them, as a backend takes them,
/// at the start of `room`.
std::span<const backend::Argument> bind_arguments(
    const QueueState& queue, const KernelState& kernel, std::span<const Argument> arguments,
    std::span<backend::Argument, backend::max_arguments> room);

}  // namespace gpx::detail
