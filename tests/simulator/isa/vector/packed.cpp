// Packed instructions, which are an ordinary operation done twice, and those of mixed precision.
#include <cmath>

#include "../families.hpp"
#include "operation.hpp"

namespace amd_sim {
namespace {

// One bit for each source. LLVM leaves out a list that has its default.
U32 take_bits(Modifiers& modifiers, std::string_view name, U32 otherwise) {
  const std::vector<unsigned> list = modifiers.take_list(name);
  U32 bits = 0;
  for (unsigned index = 0; index < list.size(); ++index) {
    bits |= list[index] << index;
  }
  return list.empty() ? otherwise : bits;
}

// One half of a packed source. A real constant fills the low 16 bits for an operation on halves,
// and all 32 for one on integers.
Operand half_of(Operand source, bool high, const Statement& statement) {
  if (statement.name.ends_with("32")) {
    source.index += source.is_register() && high ? 1U : 0U;
    return source;
  }
  if (source.kind == Operand::Kind::real) {
    source.kind = Operand::Kind::integer;
    source.integer = statement.name.ends_with("f16") ? bits_of(static_cast<F16>(source.real))
                                                     : bits_of(static_cast<F32>(source.real));
  }
  source.select_half(high);
  return source;
}

// The operands of one of the two runs. Its result waits in the spare registers, since the other
// run may read the destination.
VectorOperands take_half(Statement& statement, bool high) {
  const U32 selects = high ? take_bits(statement.modifiers, "op_sel_hi", 0b111)
                           : take_bits(statement.modifiers, "op_sel", 0);
  const U32 negated = take_bits(statement.modifiers, high ? "neg_hi" : "neg_lo", 0);
  VectorOperands operands;
  operands.result = half_of(Operand::vector(vgpr::spare_result), high, statement);
  for (unsigned index = 0; index + 1 < statement.operands.size(); ++index) {
    Operand& source = operands.sources.at(index);
    source = half_of(statement.operands[index + 1], bit(selects, index), statement);
    source.negate = bit(negated, index);
  }
  return operands;
}

Action bind_twice(Statement& statement, const VectorOperation& operation) {
  const bool moves = statement.name == "v_pk_mov_b32";
  if (statement.name == "v_pk_fmac_f16") {
    statement.operands.push_back(statement.operands.at(0));
  }
  statement.require_operands(moves ? 3 : 1 + operation.source_count);
  VectorOperands low = take_half(statement, false);
  VectorOperands high = take_half(statement, true);
  if (moves) {
    // Each half of the result has a source of its own, and op_sel chooses for both.
    high.sources[0] = low.sources[1];
  }
  low.clamp = high.clamp = operation.clamps && statement.modifiers.take_flag("clamp");
  return [run = operation.run, low, high, result = statement.operands[0]](Wave& wave) {
    run(wave, low);
    run(wave, high);
    for (unsigned word = 0; word < result.count; ++word) {
      write_lanes(wave, Operand::vector(result.index + word),
                  wave.vectors[vgpr::spare_result + word]);
    }
  };
}

Lanes<F32> read_mixed(const Wave& wave, const Operand& source) {
  if (source.width == 32) {
    return read_lanes<F32>(wave, source);
  }
  const Lanes<F16> halves = read_lanes<F16>(wave, source);
  Lanes<F32> values{};
  for (const unsigned lane : wave.active()) {
    values[lane] = static_cast<F32>(halves[lane]);
  }
  return values;
}

// op_sel_hi tells which sources are halves, and op_sel which half each is.
template <class Result>
Action bind_mixed(Statement& statement) {
  statement.require_operands(4);
  const U32 is_half = take_bits(statement.modifiers, "op_sel_hi", 0);
  const U32 is_high = take_bits(statement.modifiers, "op_sel", 0);
  VectorOperands operands;
  operands.result = statement.operands[0];
  operands.clamp = statement.modifiers.take_flag("clamp");
  if (sizeof(Result) == 2) {
    operands.result.select_half(statement.name == "v_fma_mixhi_f16");
  }
  std::copy_n(statement.operands.begin() + 1, 3, operands.sources.begin());
  for (const unsigned index : LaneSet(is_half)) {
    operands.sources.at(index).select_half(bit(is_high, index));
  }
  return [operands](Wave& wave) {
    const Lanes<F32> a = read_mixed(wave, operands.sources[0]);
    const Lanes<F32> b = read_mixed(wave, operands.sources[1]);
    const Lanes<F32> c = read_mixed(wave, operands.sources[2]);
    Lanes<Result> results{};
    for (const unsigned lane : wave.active()) {
      results[lane] = static_cast<Result>(std::fma(a[lane], b[lane], c[lane]));
    }
    write_reals(wave, operands, results);
  };
}

}  // namespace

Action bind_packed(Statement& statement) {
  std::string_view name = statement.name;
  if (name == "v_fma_mix_f32") {
    return bind_mixed<F32>(statement);
  }
  if (name == "v_fma_mixlo_f16" || name == "v_fma_mixhi_f16") {
    return bind_mixed<F16>(statement);
  }
  if (!remove_prefix(name, "v_pk_")) {
    return {};
  }
  const VectorOperation* operation = look_up(vector_operations(), "v_" + std::string(name));
  return operation ? bind_twice(statement, *operation) : Action{};
}

}  // namespace amd_sim
