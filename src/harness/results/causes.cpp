#include "src/harness/results/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"

namespace gpx::bench {
namespace {

/// A cost that lies beside the instructions counts by its square root.
void add_counters(const Gap& gap, Findings& findings) {
  constexpr auto costs =
      std::to_array<std::pair<std::string_view, double>>({{"vector_instructions", 1},
                                                          {"scalar_instructions", 0.5},
                                                          {"local_instructions", 0.5},
                                                          {"local_bank_conflicts", 0.5},
                                                          {"l2_misses", 1},
                                                          {"waves", 0.5}});
  const auto value_on = [](const Side& side, std::string_view name) {
    const auto& counters = side.result->counters;
    const auto found = std::ranges::find(counters, name, &CounterValue::name);
    return found != counters.end() && found->status == CounterStatus::ok ? found->value
                                                                         : std::nullopt;
  };
  for (const auto& [name, power] : costs) {
    const auto slow = value_on(gap.slow, name);
    const auto fast = value_on(gap.fast, name);
    if (const auto weight = slow && fast ? std::pow(*slow / std::max(*fast, 1.0), power) : 1;
        weight >= least_weight) {
      findings.push_back({"counters",
                          fmt::format("{} counts {} {}, against {} for {}.", gap.slow.name,
                                      count_text(*slow), name, count_text(*fast), gap.fast.name),
                          std::min(weight, gap.factor)});
    }
  }
}

/// The share of its waves' lanes that a group fills; 1 if that is not known.
double filled_lanes_of(const Result& result) {
  if (result.kernels.size() != 1) {
    return 1;
  }
  const auto items = static_cast<double>(result.kernels.front().group_size.value_or(0));
  const auto wave = static_cast<double>(result.kernels.front().wave_size.value_or(0));
  return items > 0 && wave > 0 ? items / (std::ceil(items / wave) * wave) : 1;
}

bool leaves_groups_open(const Result& result) {
  return result.kernels.size() == 1 && !result.kernels.front().group_size &&
         result.details.has("launches");
}

void add_group_size(const Gap& gap, Findings& findings) {
  if (leaves_groups_open(*gap.slow.result) && leaves_groups_open(*gap.fast.result)) {
    findings.push_back({"group size",
                        "The program leaves the size of its work-groups to the runtimes, which may "
                        "choose differently.",
                        above(findings, {"instructions", "costly instructions"}), false});
  }
  if (!differ_in(gap, "group_size")) {
    return;
  }
  const auto [slow, fast] = details_of(gap, "group_size");
  const auto filled = filled_lanes_of(*gap.slow.result);
  const auto waste = filled_lanes_of(*gap.fast.result) / filled;
  findings.push_back(
      {"group size",
       fmt::format(
           "{} runs groups of {}{}, against {} for {}.", gap.slow.name, slow,
           waste > 1 ? fmt::format(", which fill {:.0f}% of their waves", 100 * filled) : "", fast,
           gap.fast.name),
       std::max(waste * 1.001, above(findings, {"occupancy"})), false});
}

/// In a sweep, each arm may have another best case.
void add_tuning(const Gap& gap, Findings& findings) {
  if (case_name_of(*gap.slow.result) != case_name_of(*gap.fast.result)) {
    const auto cases = short_case_names({gap.slow.result, gap.fast.result});
    findings.push_back({"tuning",
                        fmt::format("The best cases differ: {} for {}, against {} for {}.",
                                    cases[0], gap.slow.name, cases[1], gap.fast.name),
                        above(findings), false});
  }
}

Finding other_compiler(const Gap& gap, double weight) {
  const auto [slow, fast] = details_of(gap, "compiler");
  return {
      "compiler",
      fmt::format("{} was compiled by {}, and {} by {}.", gap.slow.name, slow, gap.fast.name, fast),
      weight, false};
}

void add_compiler_version(const Gap& gap, Findings& findings) {
  const auto& one = gap.slow.result->arm;
  const auto& other = gap.fast.result->arm;
  if (differ_in(gap, "compiler") && one.backend == other.backend &&
      one.language == other.language) {
    findings.push_back(
        other_compiler(gap, above(findings, {"instructions", "costly instructions", "counters",
                                             "occupancy", "spills", "private memory"})));
  }
}

void add_handicaps(const Gap& gap, Findings& findings) {
  const auto of_fast = handicap_names_of(*gap.fast.result);
  for (const auto& [name, explanation] : handicaps_of(*gap.slow.result)) {
    if (std::ranges::count(of_fast, name) == 0) {
      findings.push_back({name, fmt::format("On {}, {}.", gap.slow.name, explanation),
                          std::max(gap.factor, above(findings))});
    }
  }
}

/// When it holds, the code hardly matters.
void add_launch_overhead(const Gap& gap, Findings& findings) {
  constexpr double longest_run_us = 200;
  constexpr double usual_launch_us = 10;
  const auto& slow = gap.slow.result->host_time;
  const auto& fast = gap.fast.result->host_time;
  if (!slow || !fast || slow->run_us > longest_run_us) {
    return;
  }
  const auto weight = std::max(gap.factor, above(findings));
  if (slow->calls_us >= 0.7 * slow->run_us &&
      slow->calls_us - fast->calls_us >= 0.5 * (slow->run_us - fast->run_us)) {
    findings.push_back(
        {"launch overhead",
         fmt::format(
             "{} spends {} of a run's {} us in the host's calls, against {} of {} us for {}.",
             gap.slow.name, rounded(slow->calls_us), rounded(slow->run_us), rounded(fast->calls_us),
             rounded(fast->run_us), gap.fast.name),
         weight});
  } else if (slow->run_us < usual_launch_us) {
    findings.push_back(
        {"launch overhead",
         fmt::format(
             "A run takes {} us on {} and {} us on {}, which is about what any launch takes.",
             rounded(slow->run_us), gap.slow.name, rounded(fast->run_us), gap.fast.name),
         weight});
  }
}

void add_other_work(const Gap& gap, Findings& findings) {
  const auto slow = number_in(gap.slow.result->details, "work_items").value_or(0);
  const auto fast = number_in(gap.fast.result->details, "work_items").value_or(0);
  const auto ratio =
      static_cast<double>(slow) / static_cast<double>(std::max<std::uint64_t>(fast, 1));
  if (ratio >= least_weight) {
    findings.push_back({"other work",
                        fmt::format("The program launches {} work-items on {}, against {} on {}.",
                                    count_text(static_cast<double>(slow)), gap.slow.name,
                                    count_text(static_cast<double>(fast)), gap.fast.name),
                        ratio});
  }
}

void add_program_parts(const Gap& gap, Findings& findings) {
  const auto ms_in = [](const Side& side, const std::string& part) {
    return static_cast<double>(number_in(side.result->details, part + "_ns").value_or(0)) / 1e6;
  };
  const auto whole = median_of(gap.fast.result->blocks);
  for (const auto& [part, words] : {std::pair{"kernels", "in kernels"},
                                    {"transfers", "in transfers"},
                                    {"builds", "building programs"},
                                    {"rest", "outside kernels, transfers and builds"}}) {
    const auto slow = ms_in(gap.slow, part);
    const auto fast = ms_in(gap.fast, part);
    // A tenth of the gap is worth a sentence, however small that is.
    if (slow - fast >= 0.1 * (gap.factor - 1) * whole && fast > 0) {
      findings.push_back({part,
                          fmt::format("{} spends {} ms {}, against {} ms for {}.", gap.slow.name,
                                      rounded(slow), words, rounded(fast), gap.fast.name),
                          least_weight + ((slow - fast) / whole)});
    }
  }
}

void add_other_device(const Gap& gap, Findings& findings) {
  const auto& slow = gap.slow.result->arm;
  const auto& fast = gap.fast.result->arm;
  // Two runtimes may have different names for one card.
  const bool is_other = slow.backend == fast.backend
                            ? slow.device->name != fast.device->name
                            : !slow.card_warning.empty() || !fast.card_warning.empty();
  if (is_other) {
    findings.push_back({"device",
                        fmt::format("{} ran on {}, and {} on {}.", gap.slow.name, slow.device->name,
                                    gap.fast.name, fast.device->name),
                        std::max(gap.factor, above(findings))});
  }
}

}  // namespace

double above(const Findings& findings, std::initializer_list<std::string_view> symptoms) {
  double weight = least_weight;
  for (const auto& finding : findings) {
    if (symptoms.size() == 0 || std::ranges::count(symptoms, finding.cause) != 0) {
      weight = std::max(weight, finding.weight);
    }
  }
  return weight * 1.001;
}

std::pair<std::string, std::string> details_of(const Gap& gap, const std::string& name) {
  return {text_in(gap.slow.result->details, name), text_in(gap.fast.result->details, name)};
}

bool differ_in(const Gap& gap, const std::string& detail) {
  const auto [slow, fast] = details_of(gap, detail);
  return slow != fast && !slow.empty() && !fast.empty();
}

std::string count_text(double count) {
  auto text = fmt::format("{:.0f}", count);
  for (auto end = text.size(); end > 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::vector<Finding> causes_of_gap(const Gap& gap) {
  Findings findings;
  if (is_whole_program(*gap.slow.result)) {
    add_program_parts(gap, findings);
  } else {
    findings = causes_in_code(gap);
    // Symptoms come before their causes.
    for (auto* const add :
         {add_counters, add_compiler_version, add_group_size, add_maths_options, add_other_work,
          add_tuning, add_handicaps, add_launch_overhead, add_choices}) {
      add(gap, findings);
    }
  }
  add_other_device(gap, findings);
  // Two runtimes always have different compilers, so that is news only if nothing else is.
  if (findings.empty() && differ_in(gap, "compiler")) {
    findings.push_back(other_compiler(gap, 1));
  }
  return findings;
}

}  // namespace gpx::bench
