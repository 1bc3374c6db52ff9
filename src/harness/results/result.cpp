#include "src/harness/results/result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "src/base/selector.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

struct AsText {
  std::string operator()(const std::vector<std::uint64_t>& list) const {
    return fmt::format("{}", fmt::join(list, "x"));
  }
  std::string operator()(const std::vector<std::string>& list) const {
    return base::join(list, " ");
  }
  std::string operator()(const File& file) const { return file.name; }
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
};

}  // namespace

const Rate* Result::rate_in(std::string_view rate_unit) const {
  const auto found = std::ranges::find(rates, rate_unit, &Rate::unit);
  return found != rates.end() ? &*found : nullptr;
}

void Report::add_case(const std::vector<Result>& arms) {
  std::optional<std::size_t> baseline;
  for (const auto& result : arms) {
    results.push_back(result);
    if (result.is_ok() && baseline) {
      comparisons.push_back(
          {*baseline, results.size() - 1, speedup_over(results[*baseline], result)});
    } else if (result.is_ok()) {
      baseline = results.size() - 1;
    }
  }
}

const Comparison* Report::comparison_for(const Result& candidate) const {
  const auto index = static_cast<std::size_t>(&candidate - results.data());
  const auto found = std::ranges::find(comparisons, index, &Comparison::candidate);
  return found != comparisons.end() ? &*found : nullptr;
}

Estimate speedup_over(const Result& baseline, const Result& candidate) {
  const bool is_rate = baseline.better == Better::higher;
  return paired_speedup((is_rate ? baseline : candidate).blocks,
                        (is_rate ? candidate : baseline).blocks);
}

std::vector<const Result*> pointers_to(const std::vector<Result>& results) {
  std::vector<const Result*> pointers(results.size());
  std::ranges::transform(results, pointers.begin(), [](const Result& result) { return &result; });
  return pointers;
}

std::string text_of(const Values::Value& value) {
  return std::visit(AsText{}, value);
}

std::string text_in(const Values& values, std::string_view name) {
  const auto found = std::ranges::find(values.entries(), name, &Values::Entry::first);
  return found != values.entries().end() ? text_of(found->second) : "";
}

std::optional<std::uint64_t> number_in(const Values& values, std::string_view name) {
  return base::parse_whole_number(text_in(values, name));
}

std::string text_of(const Values& values, std::string_view separator) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : values.entries()) {
    pairs.push_back(name + "=" + text_of(value));
  }
  return base::join(pairs, separator);
}

std::string id_of(const Result& result) {
  const auto& arm = result.arm;
  return fmt::format("{}/{}/{}/{}/{}/{}", result.workload, text_of(result.parameters, ","),
                     arm.backend, to_string(arm.language), arm.variant,
                     arm.device ? arm.device->name : "");
}

std::string case_name_of(const Result& result) {
  return std::string{base::trim(result.workload + " " + text_of(result.parameters))};
}

std::string label_of(const Arm& arm) {
  return fmt::format("{} {}{}", device_label_of(arm), to_string(arm.language),
                     arm.variant == "default" ? "" : " " + arm.variant);
}

std::string device_label_of(const Arm& arm) {
  return arm.device ? base::selector_of(*arm.device) : arm.backend;
}

}  // namespace gpx::bench
