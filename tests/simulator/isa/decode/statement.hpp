// One instruction as LLVM prints it, taken apart.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../machine.hpp"
#include "../numbers.hpp"

namespace amd_sim {

// Places in a wave's scalar registers. Those up to exec are numbered as gfx9 encodes them.
namespace sgpr {
inline constexpr unsigned flat_scratch = 102;
inline constexpr unsigned vcc = 106;
inline constexpr unsigned m0 = 124;
inline constexpr unsigned exec = 126;
inline constexpr unsigned scc = 128;
inline constexpr unsigned discarded = 130;
inline constexpr unsigned count = 132;
}  // namespace sgpr

// Places in a wave's vector registers. The spares hold values between the steps of one instruction.
namespace vgpr {
inline constexpr unsigned accumulators = 256;
inline constexpr unsigned spare_source = 512;
inline constexpr unsigned spare_result = 514;
inline constexpr unsigned count = 516;
}  // namespace vgpr

struct Operand {
  // An integer or a real is an inline constant, whose bits depend on the type that reads it. A
  // literal is 32 bits that follow the opcode. "off" and "null" are the integer 0.
  enum class Kind : U8 { integer, real, literal, scalar, vector };
  // What a write to a part of a register does to the rest.
  enum class Rest : U8 { zero, sign, keep };

  Kind kind = Kind::integer;
  unsigned index = sgpr::discarded;
  unsigned count = 1;
  I64 integer = 0;
  F64 real = 0;

  bool negate = false;
  bool absolute = false;
  bool sign_extend = false;

  // The part of the register that is meant.
  unsigned first_bit = 0;
  unsigned width = 32;
  Rest rest = Rest::zero;

  static Operand scalar(unsigned index) { return {.kind = Kind::scalar, .index = index}; }
  static Operand vector(unsigned index) { return {.kind = Kind::vector, .index = index}; }

  [[nodiscard]] bool is_vector() const { return kind == Kind::vector; }
  [[nodiscard]] bool is_register() const { return kind == Kind::scalar || is_vector(); }

  void select_half(bool high) {
    first_bit = high ? 16 : 0;
    width = 16;
    rest = Rest::keep;
  }
};

// Whoever understands a modifier takes it, so those that remain are unknown.
class Modifiers {
 public:
  void add(std::string_view word);
  [[nodiscard]] bool empty() const { return values_.empty(); }

  std::optional<std::string> take(std::string_view name);
  bool take_flag(std::string_view name) { return take(name).has_value(); }
  std::optional<I64> take_number(std::string_view name);
  // The entries of "name:[1,0,1]", or none.
  std::vector<unsigned> take_list(std::string_view name);
  void ignore(std::initializer_list<std::string_view> names);

  // Throws Fault if any remains.
  void require_all_taken() const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

struct Statement {
  Target target = Target::gfx90a;
  // Without the suffix that tells the encoding, and spelt as on gfx9 where gfx11 only renamed it.
  std::string name;
  std::vector<Operand> operands;
  // The registers of an operand such as "[v4, v1]", whose first stands for it in `operands`.
  std::vector<unsigned> scattered;
  Modifiers modifiers;
  // The low half of the first word. Its printed forms differ between versions of LLVM.
  U16 immediate = 0;

  // Throws Fault unless there are that many.
  void require_operands(std::size_t count) const;
};

Statement parse_statement(Target target, std::string_view text, U32 first_word);

// Each removes the part if it is there, and tells whether it was.
bool remove_prefix(std::string_view& text, std::string_view prefix);
bool remove_suffix(std::string_view& text, std::string_view suffix);
bool remove_part(std::string& text, std::string_view part);

// The entry of a table of names, or null.
template <class Table>
const Table::mapped_type* look_up(const Table& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

template <class T>
using Named = std::map<std::string, T, std::less<>>;

}  // namespace amd_sim
