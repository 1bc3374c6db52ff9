#include "src/inspect/instructions.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

#include "src/base/text.hpp"

namespace gpx::inspect {
namespace {

/// An opcode that starts with one of `starts` and has `part` is of the class. The first rule wins.
struct Rule {
  std::string_view instruction_class;
  std::string_view starts;  ///< Separated by spaces.
  std::string_view part{};

  [[nodiscard]] bool fits(std::string_view opcode) const {
    for (auto rest = starts; !rest.empty(); rest = base::after(rest, " ")) {
      if (opcode.starts_with(base::before(rest, " "))) {
        return opcode.find(part) != std::string_view::npos;
      }
    }
    return starts.empty() && opcode.find(part) != std::string_view::npos;
  }
};

// Compilers use buffer instructions only for private memory, images over buffers, and caches.
constexpr auto amd_rules = std::to_array<Rule>({
    {"special", "v_rcp v_rsq v_sqrt v_sin v_cos v_exp v_log"},
    {"double", "v_", "_f64"},
    {"vector", "v_"},
    {"branch", "s_branch s_cbranch s_setpc s_swappc s_call s_endpgm"},
    {"other",
     "s_wait s_nop s_barrier s_delay s_clause s_sleep s_sendmsg s_setprio s_inst s_set_inst"},
    {"scalar", "s_"},
    {"local", "ds_"},
    {"image", "buffer_", "_format"},
    {"image", "image_"},
    {"private", "scratch_ buffer_load buffer_store"},
    {"memory", "global_ flat_"},
    {"other", ""},
});

constexpr std::string_view ptx_accesses = "ld. ldu. st. atom. red.";
constexpr auto ptx_rules = std::to_array<Rule>({
    {"other", ptx_accesses, ".param"},
    {"local", ptx_accesses, ".shared"},
    {"private", ptx_accesses, ".local"},
    {"memory", ptx_accesses},
    {"image", "tex. tld4. txq. suld. sust. suq."},
    {"branch", "bra brx call ret exit"},
    {"other", "bar membar fence"},
    {"special", "div. rem. rcp. sqrt. rsqrt. sin. cos. ex2. lg2. tanh."},
    {"double", "", ".f64"},
    {"vector", ""},
});

/// Inline assembly often has several statements on a line.
std::vector<std::string> ptx_statements_in(std::string_view assembly) {
  std::vector<std::string> statements;
  for (const auto& line : base::split(assembly, '\n')) {
    std::ranges::move(base::split(base::before(line, "//"), ';'), std::back_inserter(statements));
  }
  return statements;
}

InstructionCounts count_by(std::span<const Rule> rules,
                           const std::vector<std::string>& statements) {
  InstructionCounts counts{};
  for (const auto& statement : statements) {
    if (const auto opcode = opcode_on(statement); !opcode.empty()) {
      const auto rule =
          std::ranges::find_if(rules, [&](const Rule& one) { return one.fits(opcode); });
      ++counts.at(index_of_class(rule->instruction_class));
    }
  }
  return counts;
}

}  // namespace

std::string_view opcode_on(std::string_view line) {
  constexpr std::string_view blanks = " \t;";
  const auto skip = [&](std::size_t bytes) {
    line = base::trim(line.substr(std::min(bytes, line.size())));
  };
  // PTX may put a brace and a predicate first.
  skip(line.find_first_not_of(" \t{}"));
  skip(line.starts_with('@') ? line.find_first_of(blanks) : 0);
  const auto word = line.substr(0, line.find_first_of(blanks));
  // The operands of a call in PTX have lines of their own, and no dot or underscore.
  const bool is_bare_opcode = word == "ret" || word == "exit" || word == "bra" || word == "call";
  const bool is_opcode = !word.empty() &&
                         std::islower(static_cast<unsigned char>(word.front())) != 0 &&
                         word.find_first_of(":,(") == std::string_view::npos &&
                         (is_bare_opcode || word.find_first_of("._") != std::string_view::npos);
  return is_opcode ? word : std::string_view{};
}

InstructionCounts count_amd_instructions(std::string_view assembly) {
  return count_by(amd_rules, base::split(assembly, '\n'));
}

InstructionCounts count_ptx_instructions(std::string_view assembly) {
  return count_by(ptx_rules, ptx_statements_in(assembly));
}

OpcodeCounts count_costly_ptx_instructions(std::string_view assembly) {
  constexpr Rule costly{
      "", "div. rem. rcp. sqrt. rsqrt. lg2. ex2. suq.width suq.height suq.depth txq."};
  OpcodeCounts counts;
  for (const auto& statement : ptx_statements_in(assembly)) {
    if (const auto opcode = opcode_on(statement);
        costly.fits(opcode) && opcode.find(".approx.ftz") == std::string_view::npos) {
      ++counts[std::string{opcode}];
    }
  }
  return counts;
}

std::size_t total_of(const InstructionCounts& counts) {
  return std::reduce(counts.begin(), counts.end());
}

}  // namespace gpx::inspect
