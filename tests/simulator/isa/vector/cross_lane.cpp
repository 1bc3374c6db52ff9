// Instructions that move values between lanes, or know which lane they are in.
#include "../families.hpp"
#include "../state/operands.hpp"

namespace amd_sim {
namespace {

struct LaneOperands {
  std::vector<Operand> operands;
  U32 offset = 0;
  // The two entries of v_permlane's op_sel.
  bool reads_inactive = false;
  bool reads_zero = false;

  const Operand& operator[](std::size_t index) const { return operands[index]; }
};

using LaneOperation = void (*)(Wave&, const LaneOperands&);

void read_first_lane(Wave& wave, const LaneOperands& operands) {
  const unsigned lane = wave.exec() == 0 ? 0 : *wave.active();
  write_scalar(wave, operands[0], read_lanes<U32>(wave, operands[1])[lane]);
}

void read_lane(Wave& wave, const LaneOperands& operands) {
  const unsigned lane = read_scalar<U32>(wave, operands[2]) % wave.size;
  write_scalar(wave, operands[0], wave.vectors[operands[1].index][lane]);
}

void write_lane(Wave& wave, const LaneOperands& operands) {
  const unsigned lane = read_scalar<U32>(wave, operands[2]) % wave.size;
  wave.vectors[operands[0].index][lane] = read_scalar<U32>(wave, operands[1]);
}

void swap_registers(Wave& wave, const LaneOperands& operands) {
  for (const unsigned lane : wave.active()) {
    std::swap(wave.vectors[operands[0].index][lane], wave.vectors[operands[1].index][lane]);
  }
}

// Counts the bits of one half of a mask that stand for lower lanes.
template <unsigned first_lane>
void count_lower_lanes(Wave& wave, const LaneOperands& operands) {
  const Lanes<U32> masks = read_lanes<U32>(wave, operands[1]);
  Lanes<U32> sums = read_lanes<U32>(wave, operands[2]);
  for (const unsigned lane : wave.active()) {
    sums[lane] +=
        static_cast<U32>(std::popcount(masks[lane] & field(low_bits(lane), first_lane, 32)));
  }
  write_lanes(wave, operands[0], sums);
}

// Each active lane reads the lane that `from` names, and gets 0 from an inactive one.
template <class From>
void gather(Wave& wave, const Operand& result, const Operand& source, From from) {
  Lanes<U32> values{};
  for (const unsigned lane : wave.active()) {
    const unsigned other = from(lane);
    values[lane] = bit(wave.exec(), other) ? wave.vectors[source.index][other] : 0;
  }
  write_lanes(wave, result, values);
}

// On gfx11 a permutation stays within each 32 lanes.
template <unsigned span>
unsigned addressed_lane(const Wave& wave, const LaneOperands& operands, unsigned lane) {
  return lane / span * span + (wave.vectors[operands[1].index][lane] + operands.offset) / 4 % span;
}

template <unsigned span>
void permute_backward(Wave& wave, const LaneOperands& operands) {
  gather(wave, operands[0], operands[2],
         [&](unsigned lane) { return addressed_lane<span>(wave, operands, lane); });
}

template <unsigned span>
void permute_forward(Wave& wave, const LaneOperands& operands) {
  Lanes<U32> values{};
  for (const unsigned lane : wave.active()) {
    values[addressed_lane<span>(wave, operands, lane)] = wave.vectors[operands[2].index][lane];
  }
  write_lanes(wave, operands[0], values);
}

// The pattern is a permutation of each four lanes, or masks to AND, OR and XOR with the lane.
void swizzle(Wave& wave, const LaneOperands& operands) {
  const U32 pattern = operands.offset;
  if (pattern >= 0xc000) {
    throw Fault("unknown swizzle");
  }
  gather(wave, operands[0], operands[1], [&](unsigned lane) {
    if (bit(pattern, 15)) {
      return (lane & ~3U) | field(pattern, 2 * (lane % 4), 2);
    }
    return ((lane & (32 | field(pattern, 0, 5))) | field(pattern, 5, 5)) ^ field(pattern, 10, 5);
  });
}

// Each lane of a row of 16 picks from its own row, or with `row_flip` 16 from the neighbouring one.
template <unsigned row_flip>
void permute_rows(Wave& wave, const LaneOperands& operands) {
  const U64 picks =
      joined(read_scalar<U32>(wave, operands[2]), read_scalar<U32>(wave, operands[3]));
  Lanes<U32> values = wave.vectors[operands[0].index];
  for (const unsigned lane : wave.active()) {
    const unsigned other = ((lane & ~15U) ^ row_flip) | field(picks, 4 * (lane % 16), 4);
    if (operands.reads_inactive || bit(wave.exec(), other)) {
      values[lane] = wave.vectors[operands[1].index][other];
    } else if (operands.reads_zero) {
      values[lane] = 0;
    }
  }
  write_lanes(wave, operands[0], values);
}

void swap_halves(Wave& wave, const LaneOperands& operands) {
  if (wave.size == 64) {
    Lanes<U32> values = wave.vectors[operands[1].index];
    std::ranges::rotate(values, values.begin() + 32);
    write_lanes(wave, operands[0], values);
  }
}

template <unsigned span>
const Named<LaneOperation>& lane_operations() {
  static const Named<LaneOperation> table = {
      {"v_readfirstlane_b32", read_first_lane},
      {"v_readlane_b32", read_lane},
      {"v_writelane_b32", write_lane},
      {"v_swap_b32", swap_registers},
      {"v_mbcnt_lo_u32_b32", count_lower_lanes<0>},
      {"v_mbcnt_hi_u32_b32", count_lower_lanes<32>},
      {"v_permlane16_b32", permute_rows<0>},
      {"v_permlanex16_b32", permute_rows<16>},
      {"v_permlane64_b32", swap_halves},
      {"ds_bpermute_b32", permute_backward<span>},
      {"ds_permute_b32", permute_forward<span>},
      {"ds_swizzle_b32", swizzle},
  };
  return table;
}

}  // namespace

Action bind_cross_lane(Statement& statement) {
  const LaneOperation* operation =
      look_up(statement.target == Target::gfx1100 ? lane_operations<32>() : lane_operations<64>(),
              statement.name);
  if (!operation) {
    return {};
  }
  LaneOperands operands{.operands = statement.operands};
  if (statement.modifiers.take_flag("offset")) {
    operands.offset = statement.immediate;
  }
  if (const std::vector<unsigned> flags = statement.modifiers.take_list("op_sel"); !flags.empty()) {
    operands.reads_inactive = flags.at(0) != 0;
    operands.reads_zero = flags.at(1) != 0;
  }
  return [operation = *operation, operands](Wave& wave) { operation(wave, operands); };
}

}  // namespace amd_sim
