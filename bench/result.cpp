#include "bench/result.hpp"

#include <fmt/format.h>

#include "support/selector.hpp"
#include "support/text.hpp"

namespace gpx::bench {
namespace {

struct AsText {
  std::string operator()(const std::vector<std::uint64_t>& list) const {
    return fmt::format("{}", fmt::join(list, "x"));
  }
  std::string operator()(const File& file) const { return file.name; }
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
};

}  // namespace

void Report::add_case(const std::vector<Result>& arms) {
  std::optional<std::size_t> baseline;
  for (const auto& result : arms) {
    results.push_back(result);
    if (result.is_ok() && baseline) {
      comparisons.push_back({*baseline, results.size() - 1,
                             paired_speedup(results[*baseline].blocks, result.blocks)});
    } else if (result.is_ok()) {
      baseline = results.size() - 1;
    }
  }
}

std::string_view status_of(const Result& result) {
  if (result.is_ok()) {
    return "ok";
  }
  return result.outcome == support::Outcome::nothing_ran ? "skipped" : "failed";
}

std::string text_of(const Values& values, std::string_view separator) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : values.entries()) {
    pairs.push_back(name + "=" + std::visit(AsText{}, value));
  }
  return support::join(pairs, separator);
}

std::string id_of(const Result& result) {
  const auto& arm = result.arm;
  return fmt::format("{}/{}/{}/{}/{}/{}", result.workload, text_of(result.parameters, ","),
                     arm.backend, to_string(arm.language), arm.variant,
                     arm.device ? arm.device->name : "");
}

std::string place_of(const Arm& arm) {
  return arm.device ? support::selector_of(*arm.device) : arm.backend;
}

}  // namespace gpx::bench
