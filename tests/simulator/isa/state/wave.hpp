// The state of a wave, and the memories that it can reach.
#pragma once

#include <array>
#include <vector>

#include "../../machine.hpp"
#include "../decode/statement.hpp"
#include "../numbers.hpp"

namespace amd_sim {

template <class T>
using Lanes = std::array<T, 64>;

// The set bits of a mask, for a range-based loop.
class LaneSet {
 public:
  explicit LaneSet(U64 mask) : mask_(mask) {}

  [[nodiscard]] LaneSet begin() const { return *this; }
  [[nodiscard]] static LaneSet end() { return LaneSet(0); }
  unsigned operator*() const { return static_cast<unsigned>(std::countr_zero(mask_)); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const LaneSet&) const = default;

 private:
  U64 mask_;
};

// What the waves of a work-group share. Each access throws Fault if it strays.
class Group {
 public:
  Group(Memory& memory, U32 local_size) : memory_(&memory), local_(local_size) {}

  [[nodiscard]] Memory& memory() const { return *memory_; }

  std::byte* global(U64 address, U64 bytes) {
    if (!ranges_[0].holds(address, bytes)) {
      bring_forward(address, bytes);
    }
    return ranges_[0].host + (address - ranges_[0].start);
  }

  std::byte* local(U64 offset, U64 bytes);

  // Local memory starts with a pattern, so that a kernel which counts on zeros fails.
  void spoil_local_memory();

 private:
  void bring_forward(U64 address, U64 bytes);

  Memory* memory_;
  // The ranges that were used last, the latest first.
  std::array<Memory::Range, 8> ranges_{};
  std::vector<std::byte> local_;
};

struct Wave {
  enum class State : U8 { running, sleeping, at_barrier, ended };

  Group* group = nullptr;
  unsigned size = 64;
  State state = State::ended;
  // While an instruction runs, this is the address of the next.
  U64 pc = 0;
  // The MODE register: the rounding modes in bits 0 to 3, and the denormal modes in bits 4 to 7.
  U32 mode = 0;
  // Between s_set_gpr_idx_on and _off, m0 moves the registers of vector instructions.
  bool indexing = false;

  std::array<U32, sgpr::count> scalars{};
  alignas(64) std::array<Lanes<U32>, vgpr::count> vectors{};

  // Each lane has `scratch_size` bytes in a row. The hardware interleaves them, unseen by kernels.
  U32 scratch_size = 0;
  std::vector<std::byte> scratch_bytes;

  [[nodiscard]] U64 pair(unsigned index) const {
    return joined(scalars[index], scalars[index + 1]);
  }
  void set_pair(unsigned index, U64 value) {
    scalars[index] = static_cast<U32>(value);
    scalars[index + 1] = static_cast<U32>(value >> 32);
  }

  // A mask has a bit for each lane. The wave's size decides its width, not the printed operand,
  // since comgr prints all code for gfx11 as if it were wave32.
  [[nodiscard]] U64 all_lanes() const { return low_bits(size); }
  [[nodiscard]] U64 mask(unsigned index) const { return pair(index) & all_lanes(); }
  void set_mask(unsigned index, U64 value) {
    if (size == 64) {
      set_pair(index, value);
    } else {
      scalars[index] = static_cast<U32>(value);
    }
  }

  [[nodiscard]] U64 exec() const { return mask(sgpr::exec); }
  [[nodiscard]] LaneSet active() const { return LaneSet(exec()); }
  [[nodiscard]] bool scc() const { return scalars[sgpr::scc] != 0; }
  void set_scc(bool value) { scalars[sgpr::scc] = value ? 1 : 0; }

  // Throws Fault unless the new value rounds to nearest.
  void set_mode(U32 value);

  std::byte* scratch(unsigned lane, U64 offset, U64 bytes);
};

}  // namespace amd_sim
