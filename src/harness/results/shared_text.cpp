#include "src/harness/results/shared_text.hpp"

#include <algorithm>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

/// Values compare as text, since that is all that a reader of the table can tell apart.
bool has_parameter(const Result& result, const Values::Entry& parameter) {
  return std::ranges::any_of(result.parameters.entries(), [&](const auto& entry) {
    return entry.first == parameter.first && text_of(entry.second) == text_of(parameter.second);
  });
}

}  // namespace

CaseLabels split_case_labels(const std::vector<const Result*>& results) {
  CaseLabels split;
  if (results.empty()) {
    return split;
  }
  const auto& first = *results.front();
  if (std::ranges::any_of(results,
                          [&](const auto* result) { return result->workload != first.workload; })) {
    for (const auto* result : results) {
      split.labels.push_back(case_name_of(*result));
    }
    return split;
  }

  Values shared;
  for (const auto& entry : first.parameters.entries()) {
    if (std::ranges::all_of(results,
                            [&](const auto* result) { return has_parameter(*result, entry); })) {
      shared.set(entry.first, entry.second);
    }
  }
  split.shared = base::trim(first.workload + " " + text_of(shared));
  for (const auto* result : results) {
    Values own;
    for (const auto& [name, value] : result->parameters.entries()) {
      if (!shared.has(name)) {
        own.set(name, value);
      }
    }
    split.labels.push_back(text_of(own));
  }
  return split;
}

}  // namespace gpx::bench
