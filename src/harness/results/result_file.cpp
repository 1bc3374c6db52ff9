#include "src/harness/results/result_file.hpp"

#include "src/harness/results/findings.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/json.hpp"
#include "src/harness/results/suite_mean.hpp"

namespace gpx::bench {
namespace {

void add_interval(Json& json, const std::optional<Interval>& interval) {
  json["low"] = interval ? Json(interval->low) : Json{};
  json["high"] = interval ? Json(interval->high) : Json{};
}

Json encode_metric(const std::string& unit, Better better, const std::vector<double>& blocks) {
  if (blocks.empty()) {
    return nullptr;
  }
  const auto [median, interval] = estimate(blocks);
  Json json{{"unit", unit},
            {"better", better == Better::higher ? "higher" : "lower"},
            {"median", median}};
  add_interval(json, interval);
  json["blocks"] = blocks;
  return json;
}

Json encode_rate(const Rate& rate) {
  auto json = encode_metric(rate.unit, Better::higher, rate.blocks);
  if (rate.peak) {
    json["peak"] = *rate.peak;
    json["share_of_peak"] = median_of(rate.blocks) / *rate.peak;
  }
  return json;
}

Json encode_result(const Result& result) {
  const auto& arm = result.arm;
  const auto metric = [&](const std::vector<double>& blocks) {
    return encode_metric(result.unit, result.better, blocks);
  };
  Json json{{"id", id_of(result)},
            {"workload", result.workload},
            {"workload_version", result.workload_version},
            {"case", encode(result.parameters)},
            {"backend", arm.backend},
            {"language", to_string(arm.language)},
            {"variant", arm.variant},
            {"device", arm.device ? cli::encode_device(*arm.device) : Json{{"name", ""}}},
            {"status", status_of(result.outcome)},
            {"verified", result.is_verified},
            {"checked_against", result.reference},
            {"counters", encode(result.counters)},
            {"metric", metric(result.blocks)},
            {"device_metric", metric(result.device_blocks)},
            {"reference", metric(result.reference_blocks)},
            {"details", encode(result.details)},
            {"batch", result.batch},
            {"interleaved", result.is_interleaved},
            {"inputs", Json::array()},
            {"rates", Json::array()},
            {"kernels", Json::array()},
            {"warnings", result.warnings},
            {"slowed_by", handicap_names_of(result)}};
  for (const auto& [name, kind, bytes, sha256] : result.inputs) {
    json["inputs"].push_back(
        {{"name", name}, {"kind", kind}, {"bytes", bytes}, {"sha256", sha256}});
  }
  for (const auto& rate : result.rates) {
    json["rates"].push_back(encode_rate(rate));
  }
  for (const auto& kernel : result.kernels) {
    json["kernels"].push_back(inspect::encode_kernel(kernel));
  }
  if (const auto& time = result.host_time) {
    json["host_time"] = {{"run_us", time->run_us}, {"calls_us", time->calls_us}};
  }
  if (result.differs) {
    json["differs"] = true;
  }
  if (result.is_screened_out) {
    json["screened_out"] = true;
  }
  if (result.is_in_suite) {
    json["in_suite"] = true;
  }
  if (result.is_ok()) {
    json["metric"]["samples"] = result.samples;
  }
  if (result.is_best) {
    json["best"] = true;
  }
  if (!result.reference_blocks.empty()) {
    json["reference"]["name"] = result.reference;
  }
  if (!result.is_ok()) {
    json["reason"] = result.reason;
  }
  return json;
}

Json encode_comparison(const Comparison& comparison) {
  const auto& [median, interval] = comparison.speedup;
  Json json{
      {"baseline", comparison.baseline}, {"candidate", comparison.candidate}, {"speedup", median}};
  add_interval(json, interval);
  json["verdict"] = interval ? Json(verdict_of(*interval)) : Json{};
  return json;
}

Json encode_with_findings(const Report& report, const Comparison& comparison) {
  auto json = encode_comparison(comparison);
  json["findings"] = Json::array();
  for (const auto& finding : findings_on(report, comparison)) {
    json["findings"].push_back({{"cause", finding.cause}, {"text", finding.text}});
  }
  return json;
}

/// The arms are named by their results in the case with the lowest speed-up.
Json encode_mean(const SuiteMean& mean) {
  const auto& slowest = mean.slowest();
  auto json = encode_comparison({slowest.baseline, slowest.candidate, mean.speedup});
  json["lowest_speedup"] = slowest.speedup.median;
  json["cases"] = mean.cases.size();
  json["left_out"] = mean.left_out;
  return json;
}

}  // namespace

std::string to_result_file(const Report& report) {
  Json json{{"schema", result_schema},           {"environment", encode(report.environment)},
            {"results", Json::array()},          {"comparisons", Json::array()},
            {"best_comparisons", Json::array()}, {"geometric_means", Json::array()}};
  for (const auto& result : report.results) {
    json["results"].push_back(encode_result(result));
  }
  for (const auto& comparison : report.comparisons) {
    json["comparisons"].push_back(encode_with_findings(report, comparison));
  }
  for (const auto& comparison : report.best_comparisons) {
    json["best_comparisons"].push_back(encode_with_findings(report, comparison));
  }
  for (const auto& mean : suite_means_of(report)) {
    json["geometric_means"].push_back(encode_mean(mean));
  }
  return cli::to_json_text(json);
}

}  // namespace gpx::bench
