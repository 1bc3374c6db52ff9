#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/base/text.hpp"
#include "src/harness/results/causes.hpp"

namespace gpx::bench {
namespace {

using inspect::KernelCode;

/// One kernel on both sides.
struct CodeGap {
  const KernelCode* slow;
  const KernelCode* fast;
  std::string slow_name;
  std::string fast_name;
};

double as_real(KernelCode::Count count) {
  return static_cast<double>(count.value_or(0));
}

/// A word in private memory costs a store and a load, each worth several other instructions.
double weight_of_private_bytes(const CodeGap& gap, double extra_bytes) {
  constexpr double instructions_for_byte = 5;
  constexpr double usual_instructions = 500;
  const auto& counts = gap.fast->instructions;
  const auto instructions = counts ? as_real(inspect::total_of(*counts)) : usual_instructions;
  return std::max(least_weight,
                  1 + (extra_bytes * instructions_for_byte / std::max(instructions, 1.0)));
}

std::optional<Finding> spills_in(const CodeGap& gap) {
  const auto finding = [&](KernelCode::Count KernelCode::* fact, const char* cause,
                           const char* words) -> std::optional<Finding> {
    const auto& [slow, fast] = std::pair{gap.slow->*fact, gap.fast->*fact};
    if (!fast || slow <= fast) {
      return std::nullopt;
    }
    return Finding{cause,
                   fmt::format("{} {}, against {} for {}.", gap.slow_name,
                               fmt::format(fmt::runtime(words), count_text(as_real(slow))),
                               *fast != 0 ? count_text(as_real(fast)) : "none", gap.fast_name),
                   weight_of_private_bytes(gap, as_real(slow) - as_real(fast))};
  };
  const auto spills = finding(&KernelCode::spill_bytes, "spills", "spills {} bytes of registers");
  return spills ? spills
                : finding(&KernelCode::private_bytes, "private memory",
                          "keeps {} bytes of each work-item in private memory");
}

std::string limit_text(const CodeGap& gap) {
  const auto& limit = gap.slow->occupancy->limit;
  const auto amounts = [&](KernelCode::Count KernelCode::* fact, const char* unit) {
    if (gap.slow->*fact == gap.fast->*fact) {
      return fmt::format("{}, in groups of {} against {}", limit, gap.slow->group_size.value_or(0),
                         gap.fast->group_size.value_or(0));
    }
    return fmt::format("{} ({} against {}{})", limit, count_text(as_real(gap.slow->*fact)),
                       count_text(as_real(gap.fast->*fact)), unit);
  };
  if (limit == "local memory") {
    return amounts(&KernelCode::local_bytes, " bytes");
  }
  if (limit == "group size") {
    return amounts(&KernelCode::group_size, "");
  }
  return amounts(limit == "registers" ? &KernelCode::registers : &KernelCode::scalar_registers, "");
}

std::optional<Finding> occupancy_in(const CodeGap& gap) {
  const auto& slow = gap.slow->occupancy;
  const auto& fast = gap.fast->occupancy;
  if (!slow || !fast || slow->waves >= fast->waves) {
    return std::nullopt;
  }
  // Further waves only hide latency, so twice as many seldom double the speed.
  return Finding{
      "occupancy",
      fmt::format("{} has room for {} waves, against {} for {}, because of its {}.", gap.slow_name,
                  inspect::waves_text(*slow), fast->waves, gap.fast_name, limit_text(gap)),
      std::sqrt(as_real(fast->waves) / std::max(as_real(slow->waves), 1.0))};
}

/// Roughly the time of an instruction of the class, in that of a plain vector instruction.
double cost_of(std::string_view instruction_class) {
  if (instruction_class == "memory" || instruction_class == "private" ||
      instruction_class == "image") {
    return 8;
  }
  if (instruction_class == "scalar" || instruction_class == "other") {
    return 0.5;
  }
  return instruction_class == "vector" ? 1 : 3;
}

double cost_of(const inspect::InstructionCounts& counts) {
  double whole = 0;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    whole += cost_of(inspect::instruction_classes.at(index)) * as_real(counts.at(index));
  }
  return whole;
}

/// `cost` over the estimated time of the code that has these `counts`.
double share_of(double cost, const inspect::InstructionCounts& counts) {
  return cost / std::max(cost_of(counts), 1.0);
}

std::optional<Finding> instructions_in(const CodeGap& gap) {
  const auto& slow = gap.slow->instructions;
  const auto& fast = gap.fast->instructions;
  if (!slow || !fast || gap.slow->instruction_set != gap.fast->instruction_set) {
    return std::nullopt;
  }
  const auto cost = [](const inspect::InstructionCounts& counts, std::size_t index) {
    return cost_of(inspect::instruction_classes.at(index)) * as_real(counts.at(index));
  };
  const auto rise = [&](std::size_t index) { return cost(*slow, index) - cost(*fast, index); };
  std::size_t worst = 0;
  for (std::size_t index = 0; index < slow->size(); ++index) {
    worst = rise(index) > rise(worst) ? index : worst;
  }
  return Finding{
      "instructions",
      fmt::format("{} has {} {} instructions in its {}, against {} for {}; in all, {} against {}.",
                  gap.slow_name, count_text(as_real(slow->at(worst))),
                  inspect::instruction_classes.at(worst),
                  gap.slow->instruction_set == "PTX" ? "PTX" : "code",
                  count_text(as_real(fast->at(worst))), gap.fast_name,
                  count_text(as_real(inspect::total_of(*slow))),
                  count_text(as_real(inspect::total_of(*fast)))),
      share_of(cost_of(*slow), *fast)};
}

/// PTX's counts mislead where the two compilers unroll a loop differently. What only one side has
/// at all does not.
std::optional<Finding> costly_instructions_in(const CodeGap& gap) {
  constexpr std::size_t most_named = 4;
  const auto& slow = gap.slow->costly_instructions;
  const auto& fast = gap.fast->costly_instructions;
  if (!slow || !fast || !gap.slow->instructions) {
    return std::nullopt;
  }
  std::vector<std::pair<std::string, std::size_t>> only_slow{slow->begin(), slow->end()};
  std::erase_if(only_slow, [&](const auto& entry) { return fast->contains(entry.first); });
  std::ranges::stable_sort(only_slow, std::greater{}, [](const auto& one) { return one.second; });
  only_slow.resize(std::min(only_slow.size(), most_named));
  std::vector<std::string> names;
  double cost = 0;
  for (const auto& [opcode, count] : only_slow) {
    names.push_back(fmt::format("{} {}", count, opcode));
    const bool is_query = opcode.starts_with("suq.") || opcode.starts_with("txq.");
    cost += (is_query ? 50 : 10) * as_real(count);
  }
  return Finding{"costly instructions",
                 fmt::format("{} has costly instructions in its PTX that {} has not: {}.",
                             gap.slow_name, gap.fast_name, base::join(names)),
                 1 + share_of(cost, *gap.slow->instructions)};
}

/// NVIDIA's OpenCL keeps 4 bytes of local memory for itself, ahead of the kernel's arrays.
std::optional<Finding> local_alignment_in(const CodeGap& gap) {
  constexpr std::size_t widest_load = 16;
  const auto slow = gap.slow->local_bytes.value_or(0);
  const auto fast = gap.fast->local_bytes.value_or(0);
  const auto& counts = gap.slow->instructions;
  if (!counts || fast == 0 || fast % widest_load != 0 || slow <= fast ||
      slow >= fast + widest_load) {
    return std::nullopt;
  }
  const auto accesses = counts->at(inspect::index_of_class("local"));
  return Finding{"local alignment",
                 fmt::format("{} has {} bytes of local memory, against {} for {}. If the further "
                             "{} come first, the arrays are not aligned for wide loads.",
                             gap.slow_name, count_text(as_real(slow)), count_text(as_real(fast)),
                             gap.fast_name, slow - fast),
                 1 + share_of(cost_of("local") * as_real(accesses) / 2, *counts)};
}

/// Results of release 0.1 have only this much of their code.
std::vector<KernelCode> kernels_of(const Result& result) {
  if (!result.kernels.empty()) {
    return result.kernels;
  }
  return {{.spill_bytes = number_in(result.details, "spill_bytes")}};
}

}  // namespace

std::vector<Finding> causes_in_code(const Gap& gap) {
  const auto slow = kernels_of(*gap.slow.result);
  const auto fast = kernels_of(*gap.fast.result);
  std::vector<Finding> findings;
  for (std::size_t index = 0; index < slow.size() && slow.size() == fast.size(); ++index) {
    if (slow[index].is_rebuilt || fast[index].is_rebuilt) {
      continue;
    }
    const auto place = slow.size() > 1 ? "In " + slow[index].name + ", " : "";
    const CodeGap code{&slow[index], &fast[index], place + gap.slow.name, gap.fast.name};
    auto spills = spills_in(code);
    auto instructions = instructions_in(code);
    if (spills && instructions && spills->weight > std::sqrt(instructions->weight)) {
      // The further instructions are then mostly those that spill.
      spills->weight = std::max(spills->weight, instructions->weight);
    }
    for (const auto& finding : {spills, occupancy_in(code), instructions,
                                costly_instructions_in(code), local_alignment_in(code)}) {
      if (finding && finding->weight >= least_weight) {
        findings.push_back(*finding);
      }
    }
  }
  return findings;
}

}  // namespace gpx::bench
