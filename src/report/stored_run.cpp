#include "src/report/stored_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/harness/results/json.hpp"
#include "src/harness/results/result_file.hpp"

namespace gpx::bench {
namespace {

using cli::Outcome;

void require(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::runtime_error{otherwise};
  }
}

/// Takes any JSON value, since a later release may store kinds that this one lacks.
Values read_values(const Json& json) {
  Values values;
  for (const auto& item : json.items()) {
    const auto& value = item.value();
    if (value.is_number_unsigned()) {
      values.set(item.key(), value.get<std::uint64_t>());
    } else if (value.is_array() && std::ranges::all_of(value, &Json::is_number_unsigned)) {
      values.set(item.key(), value.get<std::vector<std::uint64_t>>());
    } else {
      values.set(item.key(), value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
  return values;
}

std::vector<double> read_figures(const Json& json) {
  auto figures = json.get<std::vector<double>>();
  // Within these bounds, every ratio of two figures is finite.
  require(!figures.empty() &&
              std::ranges::all_of(figures,
                                  [](double figure) { return figure > 1e-100 && figure < 1e100; }),
          "its figures must be positive");
  return figures;
}

std::vector<double> optional_blocks(const Json& result, const char* metric) {
  return result.value(metric, Json{}).is_null() ? std::vector<double>{}
                                                : read_figures(result.at(metric).at("blocks"));
}

/// An absent list is empty, since older files lack some.
Json optional_list(const Json& json, const char* name) {
  auto list = json.value(name, Json::array());
  require(list.is_array(), fmt::format("'{}' must be a list", name));
  return list;
}

std::vector<Input> read_inputs(const Json& json) {
  std::vector<Input> inputs;
  for (const auto& input : optional_list(json, "inputs")) {
    require(input.at("bytes").is_number_unsigned(), "an input's 'bytes' must be a whole number");
    inputs.push_back({.name = input.at("name"),
                      .kind = input.at("kind"),
                      .bytes = input.at("bytes"),
                      .sha256 = input.at("sha256")});
    require(!inputs.back().sha256.empty(), "an input's 'sha256' is empty");
  }
  return inputs;
}

Language read_language(const Json& json) {
  const auto language = cli::decode_name(json, Language::hip);
  require(
      json.get<std::string>() == to_string(language),
      fmt::format("its language {} is unknown to this gpx", base::quote(json.get<std::string>())));
  return language;
}

Arm read_arm(const Json& json) {
  Arm arm{.backend = json.at("backend"),
          .language = read_language(json.at("language")),
          .variant = json.at("variant")};
  if (const auto& device = json.at("device"); !device.at("name").get<std::string>().empty()) {
    arm.device.emplace();
    arm.device->backend = arm.backend;
    arm.device->index = device.value("index", 0U);
    arm.device->name = device.at("name");
    arm.device->platform = device.value("platform", "");
    arm.device->driver_version = device.value("driver_version", "");
    arm.device->runtime_version = device.value("runtime_version", "");
    arm.device->pci_address = device.value("pci_address", "");
  }
  return arm;
}

void read_measurements(const Json& json, Result& result) {
  const auto& metric = json.at("metric");
  require(result.arm.device.has_value(), "its device has no name");
  require(metric.at("better") == "higher" || metric.at("better") == "lower",
          "'better' must be higher or lower");
  result.unit = metric.at("unit");
  result.better = metric.at("better") == "higher" ? Better::higher : Better::lower;
  result.blocks = read_figures(metric.at("blocks"));
  result.device_blocks = optional_blocks(json, "device_metric");
  result.reference_blocks = optional_blocks(json, "reference");
  for (const auto& block : metric.value("samples", Json::array())) {
    result.samples.push_back(read_figures(block));
  }
  for (const auto& rate : optional_list(json, "rates")) {
    result.rates.push_back({.unit = rate.at("unit"), .blocks = read_figures(rate.at("blocks"))});
    if (rate.contains("peak")) {
      result.rates.back().peak = read_figures(Json::array({rate.at("peak")})).front();
    }
  }
  if (json.contains("host_time")) {
    result.host_time = {json.at("host_time").at("run_us"), json.at("host_time").at("calls_us")};
  }
}

Result read_result(const Json& json) {
  Result result{.workload = json.at("workload"),
                .workload_version = json.at("workload_version"),
                .parameters = read_values(json.at("case")),
                .arm = read_arm(json),
                .reason = json.value("reason", ""),
                .reference = json.value("checked_against", ""),
                .is_verified = json.at("verified"),
                .is_interleaved = json.value("interleaved", true),
                .is_best = json.value("best", false),
                .details = read_values(json.value("details", Json::object())),
                .counters = decode_counters(json.value("counters", Json::object())),
                .inputs = read_inputs(json),
                .warnings = optional_list(json, "warnings").get<std::vector<std::string>>(),
                .differs = json.value("differs", false),
                .is_screened_out = json.value("screened_out", false),
                .is_in_suite = json.value("in_suite", false)};
  for (const auto& kernel : optional_list(json, "kernels")) {
    result.kernels.push_back(inspect::decode_kernel(kernel));
  }
  for (const auto& warning : result.warnings) {
    if (warning.ends_with(card_warning_end)) {
      result.arm.card_warning = warning;
    }
  }
  if (const auto& status = json.at("status"); status == "ok") {
    read_measurements(json, result);
  } else {
    require(status == "skipped" || status == "failed", "'status' must be ok, skipped or failed");
    require(!result.is_best, "one that is not ok cannot be 'best'");
    result.outcome = status == "skipped" ? Outcome::nothing_ran : Outcome::runtime_failure;
  }
  return result;
}

Comparison read_comparison(const Json& json, const std::vector<Result>& results) {
  Comparison comparison{json.at("baseline"), json.at("candidate"), {json.at("speedup")}};
  for (const auto index : {comparison.baseline, comparison.candidate}) {
    require(index < results.size() && results[index].is_ok(), "it names no result that ran");
  }
  if (!json.value("low", Json{}).is_null()) {
    comparison.speedup.interval = Interval{json.at("low"), json.at("high")};
  }
  const auto [low, high] = span_of(comparison.speedup);
  read_figures(Json::array({low, comparison.speedup.median, high}));
  return comparison;
}

}  // namespace

std::string StoredRun::environment_value(const std::string& name) const {
  return text_in(report.environment, name);
}

StoredRun parse_result_file(std::string_view text, const std::string& file) {
  const auto name = base::quote(file);
  const auto json = cli::parse_json(text, name);
  if (!json.contains("schema") || !json.at("schema").is_number_unsigned() ||
      json.at("schema") == 0 ||
      (json.at("schema") <= result_schema && !json.value("results", Json{}).is_array())) {
    throw InvalidArgument{name + " is no result file of gpx-run: it lacks 'schema' or 'results'"};
  }
  if (json.at("schema") > result_schema) {
    throw InvalidArgument{
        fmt::format("{} has schema {}, from a newer gpx; this one reads up to schema {}", name,
                    json.at("schema").dump(), result_schema)};
  }
  StoredRun run{.file = file};
  auto& [environment, results, comparisons, best_comparisons] = run.report;
  std::string part = "the environment";
  try {
    environment = read_values(json.at("environment"));
    for (const auto& result : json.at("results")) {
      part = fmt::format("result {}", results.size());
      run.ids.push_back(result.at("id"));
      run.records_inputs.push_back(result.contains("inputs"));
      results.push_back(read_result(result));
    }
    for (const auto& comparison : json.value("comparisons", Json::array())) {
      part = fmt::format("comparison {}", comparisons.size());
      comparisons.push_back(read_comparison(comparison, results));
    }
    part = "the best comparisons";
    for (const auto& comparison : optional_list(json, "best_comparisons")) {
      part = fmt::format("best comparison {}", best_comparisons.size());
      best_comparisons.push_back(read_comparison(comparison, results));
    }
  } catch (const std::exception& error) {
    throw InvalidArgument{fmt::format("{} is damaged in {}: {}", name, part, cli::cause_of(error))};
  }
  return run;
}

}  // namespace gpx::bench
