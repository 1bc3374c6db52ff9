#include "src/harness/results/short_names.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"

namespace gpx::bench {
namespace {

std::string runtime_name_of(const Arm& arm, const Arm& other) {
  if (arm.language != other.language && arm.language == Language::hip) {
    return "HIP C++";
  }
  if (arm.backend == other.backend) {
    return arm.language != other.language ? "OpenCL C" : "";
  }
  const std::map<std::string, std::string> names{{"opencl", "OpenCL"}, {"hip", "HIP"}};
  return names.contains(arm.backend) ? names.at(arm.backend) : arm.backend;
}

std::string name_beside(const Arm& arm, const Arm& other) {
  const bool is_other_device =
      arm.backend == other.backend && device_label_of(arm) != device_label_of(other);
  std::vector words{is_other_device ? device_label_of(arm) : "", runtime_name_of(arm, other),
                    arm.variant != other.variant ? arm.variant : ""};
  std::erase(words, "");
  return base::join(words, " ");
}

using ParameterNames = std::vector<std::string>;

std::string parameters_text(const Result& result, const ParameterNames& names) {
  std::vector<std::string> words;
  for (const auto& name : names) {
    if (const auto text = text_in(result.parameters, name); !text.empty()) {
      words.push_back(name.substr(name.starts_with("-D") ? 2 : 0) + "=" + text);
    }
  }
  return base::join(words, " ");
}

/// The fewest that tell the results apart, since a grid or a count often follows from another.
/// Every macro that varies stays, as the user chose each.
ParameterNames telling_parameters(const std::vector<const Result*>& results) {
  ParameterNames names;
  for (const auto* result : results) {
    for (const auto& [name, value] : result->parameters.entries()) {
      if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
      }
    }
  }
  const auto cases_by = [&](const ParameterNames& chosen) {
    std::set<std::string> texts;
    for (const auto* result : results) {
      texts.insert(parameters_text(*result, chosen));
    }
    return texts.size();
  };
  const auto cases = cases_by(names);
  ParameterNames candidates{"arguments", "global", "local"};
  candidates.insert(candidates.end(), names.rbegin(), names.rend());
  for (const auto& candidate : candidates) {
    auto fewer = names;
    const bool is_swept = candidate.starts_with("-D") && cases_by({candidate}) > 1;
    if (!is_swept && std::erase(fewer, candidate) != 0 && cases_by(fewer) == cases) {
      names = fewer;
    }
  }
  return names;
}

}  // namespace

SideNames short_arm_names(const Arm& baseline, const Arm& candidate) {
  if (name_beside(baseline, candidate).empty()) {
    return {"the first arm", "its repeat"};
  }
  return {name_beside(baseline, candidate), name_beside(candidate, baseline)};
}

std::string subject_of(const Result& result) {
  const auto parameter = [&](const char* name) { return text_in(result.parameters, name); };
  if (is_whole_program(result)) {
    return std::filesystem::path{base::before(parameter("program"), " ")}.filename();
  }
  std::vector<std::string> names{parameter("kernel")};
  if (result.workload == "kernel") {
    names = {parameter("name"), std::filesystem::path{parameter("file")}.stem()};
  }
  std::erase(names, "");
  return names.empty() ? result.workload : names.front();
}

std::vector<std::string> short_case_names(const std::vector<const Result*>& results) {
  using Family = std::pair<std::string, std::string>;
  const auto family_of = [](const Result* result) {
    return Family{result->workload, subject_of(*result)};
  };
  std::map<Family, std::vector<const Result*>> members;
  for (const auto* result : results) {
    members[family_of(result)].push_back(result);
  }
  std::map<Family, ParameterNames> parameters;
  for (const auto& [family, of_family] : members) {
    parameters[family] = telling_parameters(of_family);
  }
  std::vector<std::string> names;
  names.reserve(results.size());
  for (const auto* result : results) {
    const auto family = family_of(result);
    names.emplace_back(
        base::trim(family.second + " " + parameters_text(*result, parameters[family])));
  }
  return names;
}

}  // namespace gpx::bench
