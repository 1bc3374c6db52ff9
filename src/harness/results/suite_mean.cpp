#include "src/harness/results/suite_mean.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "src/base/text.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/mean_speedup.hpp"
#include "src/harness/results/summary.hpp"

namespace gpx::bench {
namespace {

/// The indices of a suite's results, by arm and then by case.
std::vector<std::map<std::string, std::size_t>> suite_arms(const Report& report) {
  std::vector<std::map<std::string, std::size_t>> arms;
  std::map<std::string, std::size_t> arms_seen;
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    if (const auto& result = report.results[index]; result.is_in_suite) {
      const auto name = case_name_of(result);
      const auto arm = arms_seen[name]++;
      arms.resize(std::max(arms.size(), arm + 1));
      arms[arm][name] = index;
    }
  }
  return arms;
}

Estimate mean_over(const Report& report, const std::vector<Comparison>& cases) {
  std::vector<ResultPair> pairs(cases.size());
  std::ranges::transform(cases, pairs.begin(), [&](const Comparison& one) {
    return ResultPair{&report.results[one.baseline], &report.results[one.candidate], one.speedup};
  });
  return mean_speedup(pairs, paired_speedup);
}

std::string handicaps_within(const Report& report, const SuiteMean& mean) {
  std::map<std::string, std::size_t> counts;
  for (const auto& one : mean.cases) {
    for (const auto index : {one.baseline, one.candidate}) {
      for (const auto& handicap : handicaps_of(report.results[index])) {
        ++counts[handicap.name + " on " + device_label_of(report.results[index].arm)];
      }
    }
  }
  std::string text;
  for (const auto& [handicap, count] : counts) {
    text += fmt::format("; {} of them with {}", count, handicap);
  }
  return text;
}

}  // namespace

const Comparison& SuiteMean::slowest() const {
  return *std::ranges::min_element(cases, {}, [](const auto& one) { return one.speedup.median; });
}

std::vector<SuiteMean> suite_means_of(const Report& report) {
  const auto& results = report.results;
  auto arms = suite_arms(report);
  std::erase_if(arms, [&](const auto& arm) {
    return std::ranges::none_of(arm, [&](const auto& one) { return results[one.second].is_ok(); });
  });
  std::vector<SuiteMean> means;
  for (std::size_t arm = 1; arm < arms.size(); ++arm) {
    SuiteMean mean;
    for (const auto& [name, candidate] : arms[arm]) {
      const auto baseline = arms.front().at(name);
      if (results[baseline].is_ok() && results[candidate].is_ok()) {
        mean.cases.push_back(
            {baseline, candidate, speedup_over(results[baseline], results[candidate])});
      } else {
        mean.left_out.push_back(results[candidate].is_ok() ? baseline : candidate);
      }
    }
    if (!mean.cases.empty()) {
      mean.speedup = mean_over(report, mean.cases);
      means.push_back(std::move(mean));
    }
  }
  return means;
}

std::vector<std::string> suite_conclusion_of(const Report& report) {
  const auto& results = report.results;
  if (std::ranges::none_of(results, &Result::is_in_suite)) {
    return {};
  }
  const auto means = suite_means_of(report);
  if (means.empty()) {
    return {"No geometric mean: no case ran on two arms, such as those of --backend opencl,hip."};
  }
  const auto labels = short_labels_of(report);
  std::vector<std::string> lines;
  for (const auto& mean : means) {
    const auto& slowest = mean.slowest();
    const auto arm = label_of(results[slowest.candidate].arm);
    std::vector<std::string> left_out;
    left_out.reserve(mean.left_out.size());
    for (const auto index : mean.left_out) {
      left_out.push_back(fmt::format("{} ({} on {})", labels[index],
                                     status_of(results[index].outcome),
                                     device_label_of(results[index].arm)));
    }
    if (!left_out.empty()) {
      lines.push_back(fmt::format("Left out of the mean for {}: {}", arm, base::join(left_out)));
    }
    if (mean.cases.size() > 1) {
      lines.push_back(fmt::format("Lowest speed-up for {}: {}, at {}", arm,
                                  labels[slowest.candidate], speedup_text(slowest.speedup)));
    }
    lines.push_back(fmt::format("Geometric mean for {} against {}: {}, over {} of {} cases{}", arm,
                                label_of(results[slowest.baseline].arm), speedup_text(mean.speedup),
                                mean.cases.size(), mean.cases.size() + mean.left_out.size(),
                                handicaps_within(report, mean)));
  }
  return lines;
}

}  // namespace gpx::bench
