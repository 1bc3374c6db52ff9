// Arithmetic, logic and comparisons on scalar registers.

#include "../families.hpp"
#include "../signature.hpp"
#include "../state/operands.hpp"

namespace amd_sim {
namespace {

// The result comes first. A source of type bool is SCC, which follows the printed operands.
using ScalarOperands = std::array<Operand, 4>;
using ScalarOperation = void (*)(Wave&, const ScalarOperands&);
using ScalarTable = Named<ScalarOperation>;

template <class T>
struct WithScc {
  T value;
  bool scc;
};

template <class T>
T scalar_source(const Wave& wave, const Operand& operand) {
  if constexpr (std::is_same_v<T, bool>) {
    return wave.scc();
  } else {
    return read_scalar<T>(wave, operand);
  }
}

template <class F>
auto evaluate(const Wave& wave, const Operand* sources) {
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    return F{}(scalar_source<SourceOf<F, index>>(wave, sources[index])...);
  }(std::make_index_sequence<Signature<F>::arity>{});
}

// Leaves SCC alone.
template <class F>
ScalarOperation plain(F /*operation*/) {
  return [](Wave& wave, const ScalarOperands& operands) {
    write_scalar(wave, operands[0], evaluate<F>(wave, &operands[1]));
  };
}

// SCC tells whether the result is not zero.
template <class F>
ScalarOperation tested(F /*operation*/) {
  return [](Wave& wave, const ScalarOperands& operands) {
    const auto result = evaluate<F>(wave, &operands[1]);
    write_scalar(wave, operands[0], result);
    wave.set_scc(result != 0);
  };
}

// The operation gives SCC with its result.
template <class F>
ScalarOperation flagged(F /*operation*/) {
  return [](Wave& wave, const ScalarOperands& operands) {
    const auto result = evaluate<F>(wave, &operands[1]);
    write_scalar(wave, operands[0], result.value);
    wave.set_scc(result.scc);
  };
}

// SCC is the only result.
template <class F>
ScalarOperation condition(F /*operation*/) {
  return [](Wave& wave, const ScalarOperands& operands) {
    wave.set_scc(evaluate<F>(wave, operands.data()));
  };
}

// The result is the old EXEC, and the operation gives the new from the source and the old.
template <class F>
ScalarOperation saving_exec(F /*operation*/) {
  return [](Wave& wave, const ScalarOperands& operands) {
    using T = Signature<F>::Result;
    const Operand exec = Operand::scalar(sgpr::exec);
    const T old = read_scalar<T>(wave, exec);
    const T updated = F{}(read_scalar<T>(wave, operands[1]), old);
    write_scalar(wave, operands[0], old);
    write_scalar(wave, exec, updated);
    wave.set_scc(updated != 0);
  };
}

template <class T, bool is_source>
void move_relative(Wave& wave, const ScalarOperands& operands) {
  ScalarOperands moved = operands;
  Operand& relative = moved[is_source ? 1 : 0];
  const U64 index = U64{relative.index} + wave.scalars[sgpr::m0];
  // Out of range, a source is s0 and a result is dropped.
  const unsigned substitute = is_source ? 0 : sgpr::discarded;
  relative.index = index < sgpr::vcc ? static_cast<unsigned>(index) : substitute;
  write_scalar(wave, moved[0], read_scalar<T>(wave, moved[1]));
}

template <class T, bool value>
void set_bit(Wave& wave, const ScalarOperands& operands) {
  const T mask = T{1} << (read_scalar<U32>(wave, operands[1]) % width_of<T>);
  const T old = read_scalar<T>(wave, operands[0]);
  write_scalar<T>(wave, operands[0], value ? old | mask : old & ~mask);
}

template <class T>
void move_if_scc(Wave& wave, const ScalarOperands& operands) {
  write_scalar(wave, operands[0], read_scalar<T>(wave, operands[wave.scc() ? 1 : 0]));
}

// m0 holds the index in its low byte, and from bit 12 the operands that it moves.
void start_indexing(Wave& wave, const ScalarOperands& operands) {
  U32& m0 = wave.scalars[sgpr::m0];
  const auto second = static_cast<U64>(operands[1].integer);
  m0 = (m0 & 0xffff0f00) | field(read_scalar<U32>(wave, operands[0]), 0, 8) |
       field(second, 8, 4) << 12;
  wave.indexing = true;
}

WithScc<U32> with_carry(U64 wide) {
  return {static_cast<U32>(wide), wide >> 32 != 0};
}

WithScc<I32> with_overflow(I64 wide) {
  return {static_cast<I32>(wide), wide != static_cast<I32>(wide)};
}

// The operations on bits, which come in two widths.
template <class U, class I = std::make_signed_t<U>>
void add_bit_operations(ScalarTable& table) {
  static constexpr unsigned width = width_of<U>;
  const auto add = [&](const std::string& name, ScalarOperation operation) {
    table.emplace(name + std::to_string(width), operation);
  };
  const auto add_logic = [&](const std::string& name, auto operation) {
    add(name + "_b", tested(operation));
    add(name + "_saveexec_b", saving_exec(operation));
  };
  add_logic("s_and", [](U a, U b) { return a & b; });
  add_logic("s_or", [](U a, U b) { return a | b; });
  add_logic("s_xor", [](U a, U b) { return a ^ b; });
  add_logic("s_nand", [](U a, U b) { return ~(a & b); });
  add_logic("s_nor", [](U a, U b) { return ~(a | b); });
  add_logic("s_xnor", [](U a, U b) { return ~(a ^ b); });
  add_logic("s_andn2", [](U a, U b) { return a & ~b; });
  add_logic("s_orn2", [](U a, U b) { return a | ~b; });
  add("s_andn1_saveexec_b", saving_exec([](U a, U b) { return ~a & b; }));
  add("s_orn1_saveexec_b", saving_exec([](U a, U b) { return ~a | b; }));
  add("s_not_b", tested([](U a) { return ~a; }));
  add("s_mov_b", plain([](U a) { return a; }));
  add("s_cmov_b", move_if_scc<U>);
  add("s_cselect_b", plain([](U a, U b, bool scc) { return scc ? a : b; }));
  add("s_movrels_b", move_relative<U, true>);
  add("s_movreld_b", move_relative<U, false>);
  add("s_lshl_b", tested([](U a, U32 n) { return a << n % width; }));
  add("s_lshr_b", tested([](U a, U32 n) { return a >> n % width; }));
  add("s_ashr_i", tested([](I a, U32 n) { return a >> n % width; }));
  add("s_bfe_u", tested([](U a, U32 b) { return bit_field(a, b % width, field(b, 16, 7)); }));
  add("s_bfe_i", tested([](I a, U32 b) { return bit_field(a, b % width, field(b, 16, 7)); }));
  add("s_bfm_b", plain([](U32 n, U32 at) { return ((U{1} << n % width) - 1) << at % width; }));
  add("s_brev_b", plain([](U a) { return reversed_bits(a); }));
  add("s_bcnt0_i32_b", tested([](U a) { return std::popcount(~a); }));
  add("s_bcnt1_i32_b", tested([](U a) { return std::popcount(a); }));
  add("s_ff0_i32_b", plain([](U a) { return first_one_from_low(~a); }));
  add("s_ff1_i32_b", plain([](U a) { return first_one_from_low(a); }));
  add("s_flbit_i32_b", plain([](U a) { return first_one_from_high(a); }));
  add("s_bitset0_b", set_bit<U, false>);
  add("s_bitset1_b", set_bit<U, true>);
  add("s_bitcmp0_b", condition([](U a, U32 n) { return !bit(a, n % width); }));
  add("s_bitcmp1_b", condition([](U a, U32 n) { return bit(a, n % width); }));
}

template <class T>
void add_ordering(ScalarTable& table, const std::string& type) {
  table["s_cmp_eq_" + type] = condition([](T a, T b) { return a == b; });
  table["s_cmp_lg_" + type] = condition([](T a, T b) { return a != b; });
  table["s_cmp_lt_" + type] = condition([](T a, T b) { return a < b; });
  table["s_cmp_le_" + type] = condition([](T a, T b) { return a <= b; });
  table["s_cmp_gt_" + type] = condition([](T a, T b) { return a > b; });
  table["s_cmp_ge_" + type] = condition([](T a, T b) { return a >= b; });
  table["s_min_" + type] = flagged([](T a, T b) { return WithScc<T>{std::min(a, b), a < b}; });
  table["s_max_" + type] = flagged([](T a, T b) { return WithScc<T>{std::max(a, b), a > b}; });
}

U32 magnitude(U32 value) {
  return bit(value, 31) ? -value : value;
}

ScalarTable make_scalar_table() {
  ScalarTable table = {
      {"s_add_u32", flagged([](U32 a, U32 b) { return with_carry(U64{a} + b); })},
      {"s_sub_u32", flagged([](U32 a, U32 b) { return with_carry(U64{a} - b); })},
      {"s_addc_u32", flagged([](U32 a, U32 b, bool c) { return with_carry(U64{a} + b + U64{c}); })},
      {"s_subb_u32", flagged([](U32 a, U32 b, bool c) { return with_carry(U64{a} - b - U64{c}); })},
      {"s_add_i32", flagged([](I32 a, I32 b) { return with_overflow(I64{a} + b); })},
      {"s_sub_i32", flagged([](I32 a, I32 b) { return with_overflow(I64{a} - b); })},
      {"s_lshl1_add_u32", flagged([](U32 a, U32 b) { return with_carry((U64{a} << 1) + b); })},
      {"s_lshl2_add_u32", flagged([](U32 a, U32 b) { return with_carry((U64{a} << 2) + b); })},
      {"s_lshl3_add_u32", flagged([](U32 a, U32 b) { return with_carry((U64{a} << 3) + b); })},
      {"s_lshl4_add_u32", flagged([](U32 a, U32 b) { return with_carry((U64{a} << 4) + b); })},
      {"s_mul_i32", plain([](U32 a, U32 b) { return a * b; })},
      {"s_mul_hi_u32", plain([](U32 a, U32 b) { return static_cast<U32>(U64{a} * b >> 32); })},
      {"s_mul_hi_i32", plain([](I32 a, I32 b) { return static_cast<I32>(I64{a} * b >> 32); })},
      {"s_abs_i32", tested([](U32 a) { return magnitude(a); })},
      {"s_absdiff_i32", tested([](U32 a, U32 b) { return magnitude(a - b); })},
      {"s_sext_i32_i8", plain([](I32 a) { return bit_field(a, 0, 8); })},
      {"s_sext_i32_i16", plain([](I32 a) { return bit_field(a, 0, 16); })},
      {"s_flbit_i32", plain([](I32 a) { return first_unlike_sign(a); })},
      {"s_flbit_i32_i64", plain([](I64 a) { return first_unlike_sign(a); })},
      {"s_pack_ll_b32_b16", plain([](U32 a, U32 b) { return (a & 0xffff) | b << 16; })},
      {"s_pack_lh_b32_b16", plain([](U32 a, U32 b) { return (a & 0xffff) | (b & 0xffff0000); })},
      {"s_pack_hl_b32_b16", plain([](U32 a, U32 b) { return a >> 16 | b << 16; })},
      {"s_pack_hh_b32_b16", plain([](U32 a, U32 b) { return a >> 16 | (b & 0xffff0000); })},
      {"s_cmp_eq_u64", condition([](U64 a, U64 b) { return a == b; })},
      {"s_cmp_lg_u64", condition([](U64 a, U64 b) { return a != b; })},
      {"s_set_gpr_idx_on", start_indexing},
      {"s_set_gpr_idx_off", [](Wave& wave, const ScalarOperands&) { wave.indexing = false; }},
  };
  add_bit_operations<U32>(table);
  add_bit_operations<U64>(table);
  add_ordering<I32>(table, "i32");
  add_ordering<U32>(table, "u32");
  return table;
}

// An instruction with a k in its name is another one with a 16-bit constant as its last source.
void expand_short_constant(Statement& statement) {
  static const Named<std::string> moves = {{"s_movk_i32", "s_mov_b32"},
                                           {"s_cmovk_i32", "s_cmov_b32"}};
  std::string& name = statement.name;
  const Operand constant{.integer = name.ends_with("u32") ? statement.immediate
                                                          : sign_extended(statement.immediate, 16)};
  if (const std::string* move = look_up(moves, name)) {
    name = *move;
    statement.operands.at(1) = constant;
  } else if (name.starts_with("s_cmpk_")) {
    name.erase(name.find('k'), 1);
    statement.operands.at(1) = constant;
  } else if (name == "s_addk_i32" || name == "s_mulk_i32") {
    name.erase(name.find('k'), 1);
    statement.operands = {statement.operands.at(0), statement.operands.at(0), constant};
  }
}

}  // namespace

Action bind_scalar_alu(Statement& statement) {
  static const ScalarTable table = make_scalar_table();
  expand_short_constant(statement);
  const ScalarOperation* operation = look_up(table, statement.name);
  if (!operation) {
    return {};
  }
  ScalarOperands operands;
  std::ranges::copy(statement.operands, operands.begin());
  return [operation = *operation, operands](Wave& wave) { operation(wave, operands); };
}

}  // namespace amd_sim
