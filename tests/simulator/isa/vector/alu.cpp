// Gives an operation of the vector ALU its operands and modifiers.
#include "../families.hpp"
#include "dpp.hpp"
#include "operation.hpp"

namespace amd_sim {
namespace {

template <class T>
const T& known(const Named<T>& table, const std::string& value) {
  const T* found = look_up(table, value);
  if (!found) {
    throw Fault("unknown modifier " + value);
  }
  return *found;
}

void take_sdwa_select(Modifiers& modifiers, std::string_view name, Operand& operand) {
  static const Named<std::pair<unsigned, unsigned>> parts = {
      {"BYTE_0", {0, 8}},  {"BYTE_1", {8, 8}},   {"BYTE_2", {16, 8}}, {"BYTE_3", {24, 8}},
      {"WORD_0", {0, 16}}, {"WORD_1", {16, 16}}, {"DWORD", {0, 32}}};
  if (const auto part = modifiers.take(name)) {
    std::tie(operand.first_bit, operand.width) = known(parts, *part);
  }
}

void take_sdwa(Modifiers& modifiers, VectorOperands& operands) {
  static const Named<Operand::Rest> rests = {{"UNUSED_PAD", Operand::Rest::zero},
                                             {"UNUSED_SEXT", Operand::Rest::sign},
                                             {"UNUSED_PRESERVE", Operand::Rest::keep}};
  take_sdwa_select(modifiers, "src0_sel", operands.sources[0]);
  take_sdwa_select(modifiers, "src1_sel", operands.sources[1]);
  take_sdwa_select(modifiers, "dst_sel", operands.result);
  if (const auto rest = modifiers.take("dst_unused")) {
    operands.result.rest = known(rests, *rest);
  }
}

// The list has an entry for each source, and then one for the result.
void take_op_sel(Modifiers& modifiers, VectorOperands& operands) {
  const std::vector<unsigned> high = modifiers.take_list("op_sel");
  for (std::size_t index = 0; index < high.size(); ++index) {
    if (high[index] != 0) {
      (index + 1 == high.size() ? operands.result : operands.sources.at(index)).select_half(true);
    }
  }
}

// On gfx9 the older 16-bit instructions clear the high half. See LLVM's zeroesHigh16BitsOfDest.
bool keeps_high_half(const Statement& statement, const VectorOperation& operation) {
  const std::string& name = statement.name;
  return statement.target == Target::gfx1100 || name == "v_add_i16" || name == "v_sub_i16" ||
         (operation.source_count == 3 && name.find("legacy") == std::string::npos);
}

void add_implicit_operands(Statement& statement) {
  const std::string& name = statement.name;
  std::vector<Operand>& operands = statement.operands;
  const bool accumulates = name.find("mac_") != std::string::npos ||
                           (name.starts_with("v_dot") && name.find("c_") != std::string::npos);
  if (accumulates) {
    operands.push_back(operands.at(0));
  } else if (name == "v_cndmask_b32" && operands.size() == 3) {
    operands.push_back(Operand::scalar(sgpr::vcc));
  } else if (name.starts_with("v_cmpx_") && operands.size() == 2) {
    operands.insert(operands.begin(), Operand::scalar(sgpr::exec));
  }
}

VectorOperands take_operands(Statement& statement, const VectorOperation& operation) {
  add_implicit_operands(statement);
  const bool has_result = operation.result_width != 0;
  statement.require_operands(unsigned{has_result} + unsigned{operation.writes_mask} +
                             operation.source_count);
  VectorOperands operands;
  auto next = statement.operands.begin();
  if (has_result) {
    operands.result = *next++;
  }
  if (operation.writes_mask) {
    operands.mask = *next++;
  }
  std::copy(next, statement.operands.end(), operands.sources.begin());
  if (operation.result_width == 16 && keeps_high_half(statement, operation)) {
    operands.result.rest = Operand::Rest::keep;
  }

  Modifiers& modifiers = statement.modifiers;
  take_sdwa(modifiers, operands);
  take_op_sel(modifiers, operands);
  if (operation.clamps) {
    operands.clamp = modifiers.take_flag("clamp");
    operands.scale = static_cast<F32>(modifiers.take_number("mul").value_or(1)) /
                     static_cast<F32>(modifiers.take_number("div").value_or(1));
  }
  return operands;
}

// Out of range, a source is v0 and a result is dropped.
VectorOperands indexed(VectorOperands operands, U32 offset, U32 which) {
  const auto move = [&](Operand& operand, unsigned substitute) {
    if (operand.is_vector()) {
      const U64 index = U64{operand.index} + offset;
      operand.index = index < vgpr::accumulators ? static_cast<unsigned>(index) : substitute;
    }
  };
  for (const unsigned source : LaneSet(field(which, 0, 3))) {
    move(operands.sources[source], 0);
  }
  if (bit(which, 3)) {
    move(operands.result, vgpr::spare_result);
  }
  return operands;
}

// gfx11 has these moves in place of gfx9's indexing mode.
Action bind_relative_move(Statement& statement, U32 which) {
  const VectorOperation& move = vector_operations().at("v_mov_b32");
  return [run = move.run, operands = take_operands(statement, move), which](Wave& wave) {
    run(wave, indexed(operands, wave.scalars[sgpr::m0], which));
  };
}

}  // namespace

const VectorTable& vector_operations() {
  static const VectorTable table = [] {
    VectorTable operations;
    for (const auto add : {add_integer_operations, add_bit_operations, add_real_operations,
                           add_conversions, add_comparisons}) {
      add(operations);
    }
    return operations;
  }();
  return table;
}

Action bind_vector_alu(Statement& statement) {
  static const Named<U32> relative_moves = {
      {"v_movrels_b32", 0b0001}, {"v_movreld_b32", 0b1000}, {"v_movrelsd_b32", 0b1001}};
  if (const U32* which = look_up(relative_moves, statement.name)) {
    return bind_relative_move(statement, *which);
  }
  const VectorOperation* operation = look_up(vector_operations(), statement.name);
  if (!operation) {
    return {};
  }
  VectorOperands operands = take_operands(statement, *operation);
  const std::optional<Dpp> dpp = take_dpp(statement, operands.sources[0]);
  Action action = [run = operation->run, operands](Wave& wave) {
    if (wave.indexing) {
      const U32 m0 = wave.scalars[sgpr::m0];
      run(wave, indexed(operands, field(m0, 0, 8), field(m0, 12, 4)));
    } else {
      run(wave, operands);
    }
  };
  return dpp ? with_dpp(*dpp, std::move(action)) : action;
}

}  // namespace amd_sim
