#include "wave.hpp"

#include <algorithm>

namespace amd_sim {
namespace {

[[noreturn]] void stray(const char* space, U64 offset, U64 bytes, U64 size) {
  throw Fault("stray access of " + std::to_string(bytes) + " bytes at offset " +
              std::to_string(offset) + " of " + std::to_string(size) + " bytes of " + space);
}

}  // namespace

std::byte* Group::local(U64 offset, U64 bytes) {
  if (offset + bytes > local_.size()) {
    stray("local memory", offset, bytes, local_.size());
  }
  return local_.data() + offset;
}

void Group::spoil_local_memory() {
  std::ranges::fill(local_, std::byte{0xcd});
}

void Group::bring_forward(U64 address, U64 bytes) {
  auto* found = std::ranges::find_if(
      ranges_, [&](const Memory::Range& range) { return range.holds(address, bytes); });
  if (found == ranges_.end()) {
    *--found = memory_->range_holding(address, bytes);
  }
  std::rotate(ranges_.begin(), found, found + 1);
}

void Wave::set_mode(U32 value) {
  if (field(value, 0, 4) != 0) {
    throw Fault("unknown rounding mode " + hex(field(value, 0, 4)));
  }
  mode = value;
}

std::byte* Wave::scratch(unsigned lane, U64 offset, U64 bytes) {
  if (offset + bytes > scratch_size) {
    stray("scratch", offset, bytes, scratch_size);
  }
  return scratch_bytes.data() + U64{lane} * scratch_size + offset;
}

}  // namespace amd_sim
