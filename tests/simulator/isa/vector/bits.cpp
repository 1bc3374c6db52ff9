// Moves, logic, shifts and bit fields of the vector ALU.
#include "operation.hpp"

namespace amd_sim {
namespace {

template <class U, class I = std::make_signed_t<U>>
void add_for_width(VectorTable& table) {
  static constexpr unsigned width = width_of<U>;
  const auto add = [&](const char* name, VectorOperation operation) {
    table.emplace(name + std::to_string(width), operation);
  };
  add("v_mov_b", lanewise([](U a) { return a; }));
  add("v_lshlrev_b", lanewise([](U32 n, U a) { return static_cast<U>(a << n % width); }));
  add("v_lshrrev_b", lanewise([](U32 n, U a) { return static_cast<U>(a >> n % width); }));
  add("v_ashrrev_i", lanewise([](U32 n, I a) { return static_cast<I>(a >> n % width); }));
  if constexpr (width < 64) {
    add("v_cndmask_b", lanewise([](U a, U b, bool second) { return second ? b : a; }));
    add("v_not_b", lanewise([](U a) { return static_cast<U>(~a); }));
    add("v_and_b", lanewise([](U a, U b) { return static_cast<U>(a & b); }));
    add("v_or_b", lanewise([](U a, U b) { return static_cast<U>(a | b); }));
    add("v_xor_b", lanewise([](U a, U b) { return static_cast<U>(a ^ b); }));
  }
}

// A selector names one of the eight bytes, the sign of one of the four halves, or a constant.
U32 permuted_byte(U64 bytes, U32 selector) {
  if (selector < 8) {
    return field(bytes, 8 * selector, 8);
  }
  const bool ones = selector < 12 ? bit(bytes, 16 * (selector - 8) + 15) : selector > 12;
  return ones ? 0xff : 0;
}

U32 permuted(U32 high, U32 low, U32 selectors) {
  U32 result = 0;
  for (unsigned first = 0; first < 32; first += 8) {
    result |= permuted_byte(joined(low, high), field(selectors, first, 8)) << first;
  }
  return result;
}

U32 aligned(U32 high, U32 low, U32 shift) {
  return static_cast<U32>(joined(low, high) >> shift % 32);
}

}  // namespace

void add_bit_operations(VectorTable& table) {
  add_for_width<U16>(table);
  add_for_width<U32>(table);
  add_for_width<U64>(table);
  table.insert({
      {"v_accvgpr_read_b32", table.at("v_mov_b32")},
      {"v_accvgpr_write_b32", table.at("v_mov_b32")},
      {"v_accvgpr_mov_b32", table.at("v_mov_b32")},
      {"v_xnor_b32", lanewise([](U32 a, U32 b) { return ~(a ^ b); })},
      {"v_or3_b32", lanewise([](U32 a, U32 b, U32 c) { return a | b | c; })},
      {"v_xor3_b32", lanewise([](U32 a, U32 b, U32 c) { return a ^ b ^ c; })},
      {"v_and_or_b32", lanewise([](U32 a, U32 b, U32 c) { return (a & b) | c; })},
      {"v_lshl_or_b32", lanewise([](U32 a, U32 n, U32 c) { return a << n % 32 | c; })},
      {"v_bfi_b32", lanewise([](U32 mask, U32 a, U32 b) { return (mask & a) | (~mask & b); })},
      {"v_bfe_u32", lanewise([](U32 a, U32 at, U32 n) { return bit_field(a, at % 32, n % 32); })},
      {"v_bfe_i32", lanewise([](I32 a, U32 at, U32 n) { return bit_field(a, at % 32, n % 32); })},
      {"v_bfm_b32", lanewise([](U32 n, U32 at) { return ((1U << n % 32) - 1) << at % 32; })},
      {"v_alignbit_b32", lanewise([](U32 a, U32 b, U32 n) { return aligned(a, b, n); })},
      {"v_alignbyte_b32", lanewise([](U32 a, U32 b, U32 n) { return aligned(a, b, 8 * n); })},
      {"v_perm_b32", lanewise([](U32 a, U32 b, U32 picks) { return permuted(a, b, picks); })},
      {"v_bfrev_b32", lanewise([](U32 a) { return reversed_bits(a); })},
      {"v_bcnt_u32_b32",
       lanewise([](U32 a, U32 b) { return static_cast<U32>(std::popcount(a)) + b; })},
      {"v_ffbl_b32", lanewise([](U32 a) { return first_one_from_low(a); })},
      {"v_ffbh_u32", lanewise([](U32 a) { return first_one_from_high(a); })},
      {"v_ffbh_i32", lanewise([](I32 a) { return first_unlike_sign(a); })},
  });
}

}  // namespace amd_sim
