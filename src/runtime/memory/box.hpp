#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <gpx/region.hpp>

#include "src/hal/image.hpp"
#include "src/runtime/memory/buffer_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

/// The arithmetic of rectangular copies. Every `size` is in bytes, rows and slices.
namespace gpx::detail {

/// Throws unless a box with this layout lies within the memory. `side` is "source" or "target".
backend::CopyOperand operand_in(const BufferState& buffer, const Layout& layout,
                                const backend::Extent& size, const char* side);
backend::CopyOperand operand_in(std::span<const std::byte> host, const Layout& layout,
                                const backend::Extent& size, const char* side);

/// Whether a box has no gaps.
bool is_contiguous(const backend::CopyOperand& operand, const backend::Extent& size);

/// Queues the copy, as a contiguous one if neither side has gaps. Throws if it overlaps itself.
void issue_box(QueueState& queue, backend::BoxCopy box);

}  // namespace gpx::detail
