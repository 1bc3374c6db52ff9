#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "src/base/text.hpp"
#include "src/harness/results/causes.hpp"

namespace gpx::bench {
namespace {

/// "with OPTION" for each that allows faster maths, and "without OPTION" for one that forbids it.
std::set<std::string> liberties_in(const std::string& flags) {
  constexpr auto relaxing = std::to_array<std::string_view>(
      {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
       "-cl-mad-enable", "-cl-no-signed-zeros", "-cl-denorms-are-zero",
       "-cl-single-precision-constant", "-ffast-math", "--use_fast_math", "-use_fast_math"});
  constexpr std::string_view exact = "-cl-fp32-correctly-rounded-divide-sqrt";
  std::set<std::string> liberties;
  for (const auto& word : base::split(flags, ' ')) {
    if (std::ranges::count(relaxing, word) != 0) {
      liberties.insert("with " + word);
    }
  }
  if (flags.find(exact) == std::string::npos) {
    liberties.insert(fmt::format("without {}", exact));
  }
  return liberties;
}

std::string with_implied_options(std::string flags) {
  for (const auto& [option, implied] :
       {std::pair{"-cl-fast-relaxed-math", " -cl-unsafe-math-optimizations -cl-finite-math-only"},
        {"-cl-unsafe-math-optimizations",
         " -cl-mad-enable -cl-no-signed-zeros -cl-denorms-are-zero"}}) {
    flags += flags.find(option) != std::string::npos ? implied : "";
  }
  return flags;
}

/// The words of `text` that `other` lacks.
std::string words_only_in(const std::string& text, const std::string& other) {
  auto words = base::split(text, ' ');
  const auto others = base::split(other, ' ');
  std::erase_if(words, [&](const auto& word) {
    return word.empty() || std::ranges::count(others, word) != 0;
  });
  return base::join(words, " ");
}

}  // namespace

void add_maths_options(const Gap& gap, Findings& findings) {
  const auto [slow, fast] = details_of(gap, "flags");
  std::vector<std::string> only_fast;
  std::ranges::set_difference(liberties_in(fast), liberties_in(with_implied_options(slow)),
                              std::back_inserter(only_fast));
  if (!only_fast.empty()) {
    findings.push_back(
        {"maths options",
         fmt::format("{} is built {}, and {} is not.", gap.fast.name,
                     base::join(only_fast, " and "), gap.slow.name),
         above(findings, {"instructions", "costly instructions", "counters", "occupancy"}), false});
  }
}

void add_choices(const Gap& gap, Findings& findings) {
  const auto add = [&](const char* cause, std::string text) {
    findings.push_back({cause, std::move(text), least_weight, false});
  };
  const auto has_finding = [&](std::string_view cause) {
    return std::ranges::count(findings, cause, &Finding::cause) != 0;
  };
  const auto [slow_flags, fast_flags] = details_of(gap, "flags");
  const auto only_slow = words_only_in(slow_flags, fast_flags);
  const auto only_fast = words_only_in(fast_flags, slow_flags);
  if (only_slow != only_fast && !has_finding("maths options") && !has_finding("tuning")) {
    add("options", fmt::format("The builds' options differ: {} for {}, against {} for {}.",
                               only_slow.empty() ? "none" : only_slow, gap.slow.name,
                               only_fast.empty() ? "none" : only_fast, gap.fast.name));
  }
  if (const auto [slow, fast] = details_of(gap, "global_size");
      differ_in(gap, "global_size") && !has_finding("tuning")) {
    add("grid", fmt::format("{} launches {} work-items, against {} for {}.", gap.slow.name, slow,
                            fast, gap.fast.name));
  }
  if (findings.empty() && gap.slow.result->arm.variant != gap.fast.result->arm.variant) {
    add("variant",
        fmt::format("{} and {} do the work in different ways.", gap.slow.name, gap.fast.name));
  }
}

}  // namespace gpx::bench
