#include "src/runtime/memory/box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "src/runtime/launch/grid.hpp"

namespace gpx::detail {
namespace {

using backend::CopyOperand;
using backend::Extent;

/// `a * b + c`, saturated, so that an overflow fails every bounds check.
std::size_t multiply_add(std::size_t a, std::size_t b, std::size_t c) {
  std::size_t result = 0;
  const bool overflows =
      __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result);
  return overflows ? std::numeric_limits<std::size_t>::max() : result;
}

/// Checks `layout` against `capacity`. The result has only the pitches and `address.offset`.
CopyOperand lay_out(std::size_t capacity, const Layout& layout, const Extent& size,
                    const char* side) {
  if (is_empty(size)) {
    return {};
  }
  const auto row = layout.row_pitch != 0 ? layout.row_pitch : size[0];
  const auto rows = multiply_add(row, size[1], 0);
  const auto slice = layout.slice_pitch != 0 ? layout.slice_pitch : rows;
  if (row < size[0]) {
    throw InvalidArgument{
        fmt::format("the {}'s row pitch is {}, but a row has {} bytes", side, row, size[0])};
  }
  if (layout.slice_pitch != 0 && (slice < rows || slice % row != 0)) {
    throw InvalidArgument{
        fmt::format("the {}'s slice pitch is {}, but must be {} or more rows of {} bytes", side,
                    slice, size[1], row)};
  }
  const auto& origin = layout.origin;
  const auto start = multiply_add(origin[2], slice, multiply_add(origin[1], row, origin[0]));
  const auto end = multiply_add(size[2] - 1, slice,
                                multiply_add(size[1] - 1, row, multiply_add(1, size[0], start)));
  if (end > capacity) {
    throw InvalidArgument{
        fmt::format("a box of {} bytes does not fit: it ends at byte {}, but the {} has {}",
                    text_of({size[0], size[1], size[2]}), end, side, capacity)};
  }
  return {.address = {.offset = start}, .row_pitch = row, .slice_pitch = slice};
}

bool rows_overlap(const CopyOperand& one, const CopyOperand& other, const Extent& size) {
  const auto start_of = [&](const CopyOperand& operand, std::size_t row) {
    return operand.address.offset + (row / size[1] * operand.slice_pitch) +
           (row % size[1] * operand.row_pitch);
  };
  const auto rows = size[1] * size[2];
  for (std::size_t left = 0, right = 0; left < rows && right < rows;) {
    const auto a = start_of(one, left);
    const auto b = start_of(other, right);
    if (std::max(a, b) - std::min(a, b) < size[0]) {
      return true;
    }
    ++(a < b ? left : right);
  }
  return false;
}

void check_within_one_buffer(const backend::BoxCopy& box) {
  const auto& [from, to, size, element_bytes] = box;
  if (rows_overlap(from, to, size)) {
    throw InvalidArgument{"the copy overlaps itself"};
  }
  if (from.row_pitch != to.row_pitch || from.slice_pitch != to.slice_pitch) {
    throw InvalidArgument{"a copy within one buffer needs the same pitches on both sides"};
  }
}

}  // namespace

CopyOperand operand_in(const BufferState& buffer, const Layout& layout, const Extent& size,
                       const char* side) {
  auto operand = lay_out(buffer.size(), layout, size, side);
  operand.address = {buffer.address().buffer, buffer.offset() + operand.address.offset};
  return operand;
}

CopyOperand operand_in(std::span<const std::byte> host, const Layout& layout, const Extent& size,
                       const char* side) {
  auto operand = lay_out(host.size(), layout, size, side);
  operand.host = const_cast<std::byte*>(host.data()) + std::exchange(operand.address.offset, 0);
  return operand;
}

bool is_contiguous(const CopyOperand& operand, const Extent& size) {
  return operand.image == nullptr && (size[1] == 1 || operand.row_pitch == size[0]) &&
         (size[2] == 1 || operand.slice_pitch == size[0] * size[1]);
}

void issue_box(QueueState& queue, backend::BoxCopy box) {
  if (is_empty(box.size)) {
    return;
  }
  if (box.from.image == nullptr && box.to.image == nullptr) {
    box.size[0] *= std::exchange(box.element_bytes, 1);
  }
  if (box.from.address.buffer != nullptr && box.from.address.buffer == box.to.address.buffer) {
    check_within_one_buffer(box);
  }
  queue.issue([&](backend::Commands& commands) {
    if (is_contiguous(box.from, box.size) && is_contiguous(box.to, box.size)) {
      copy_contiguous(commands, box.from, box.to, box.size[0] * box.size[1] * box.size[2]);
    } else {
      commands.copy_box(box);
    }
  });
}

}  // namespace gpx::detail
