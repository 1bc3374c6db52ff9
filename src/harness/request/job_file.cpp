#include "src/harness/request/job_file.hpp"

#include <algorithm>

#include <gpx/error.hpp>

#include "src/harness/request/options.hpp"

namespace gpx::bench {
namespace {

OptionKind kind_of(const std::string& name, const Workload& workload) {
  const auto option = std::ranges::find(workload.options, name, &Option::name);
  if (option != workload.options.end()) {
    return option->kind;
  }
  return name == "output" || name == "asm" ? OptionKind::output_file : OptionKind::text;
}

}  // namespace

void add_job(cli::ParsedFlags job, const std::filesystem::path& folder, const Workload& workload,
             cli::ParsedFlags& flags) {
  if (job.has("job")) {
    throw InvalidArgument{"a job file cannot name another --job"};
  }
  if (flags.has("quick") || flags.has("blocks")) {
    job.values.erase("quick");
    job.values.erase("blocks");
  }
  for (auto& [name, values] : job.values) {
    const auto kind = kind_of(name, workload);
    for (auto& value : values) {
      const auto start = path_start(kind, value);
      if (start < value.size() && value.substr(start) != "-") {
        value = value.substr(0, start) + (folder / value.substr(start)).string();
      }
    }
    auto& given = flags.values[name];
    if (given.empty() || kind == OptionKind::repeated || kind == OptionKind::arguments ||
        kind == OptionKind::paths) {
      given.insert(given.begin(), values.begin(), values.end());
    }
  }
}

}  // namespace gpx::bench
