#include "src/harness/measure/rocprof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/hal/target.hpp"
#include "src/harness/measure/rocprof_output.hpp"

namespace gpx::bench {
namespace {

struct PortableCounter {
  std::string_view name;
  std::string_view on_gfx9;
  std::string_view from_gfx10 = on_gfx9;
  bool counts_cycles = false;  ///< They pass on every die at once, and the profiler adds those up.
};

constexpr auto portable_counters = std::to_array<PortableCounter>({
    {"waves", "SQ_WAVES"},
    {.name = "gpu_cycles", .on_gfx9 = "GRBM_COUNT", .counts_cycles = true},
    {.name = "busy_cycles", .on_gfx9 = "GRBM_GUI_ACTIVE", .counts_cycles = true},
    {"vector_instructions", "SQ_INSTS_VALU"},
    {"scalar_instructions", "SQ_INSTS_SALU"},
    {"local_instructions", "SQ_INSTS_LDS"},
    {"local_bank_conflicts", "SQ_LDS_BANK_CONFLICT", "SQC_LDS_BANK_CONFLICT"},
    {"l2_hits", "TCC_HIT_sum", "GL2C_HIT_sum"},
    {"l2_misses", "TCC_MISS_sum", "GL2C_MISS_sum"},
    {"command_processor_busy", "CPC_CPC_STAT_BUSY", "", true},
    {"vm_l2_hits", ""},
});

bool is_gfx9(const DeviceInfo& device) {
  return device.architecture.starts_with("gfx9");
}

/// Empty if the profiler has no such counter, as for a raw triple of `cl_amd`.
std::string profilers_name_for(const std::string& name, const DeviceInfo& device) {
  const auto* known = std::ranges::find(portable_counters, name, &PortableCounter::name);
  if (known != portable_counters.end()) {
    return std::string{is_gfx9(device) ? known->on_gfx9 : known->from_gfx10};
  }
  return name.find_first_of(":- ") == std::string::npos ? name : "";
}

CounterValue counted(const std::string& name, double sum, const DeviceInfo& device) {
  const auto* known = std::ranges::find(portable_counters, name, &PortableCounter::name);
  if (sum == 0 && !is_gfx9(device)) {
    return {
        name, CounterStatus::partial, sum,
        "this GPU may count nothing outside a stable power state; see amd-smi set -l stable_std"};
  }
  if (known == portable_counters.end() || !known->counts_cycles) {
    return {name, CounterStatus::ok, sum};
  }
  if (const auto dies = backend::count_dies(device.architecture, device.compute_units)) {
    return {name, CounterStatus::ok, sum / static_cast<double>(*dies)};
  }
  return {name, CounterStatus::partial, sum,
          "a sum over the GPU's dies, whose number gpx does not know"};
}

std::optional<std::filesystem::path> find_table_in(const std::filesystem::path& folder) {
  // The subfolder and the start of the name differ between versions.
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (entry.path().string().ends_with("counter_collection.csv")) {
      return entry.path();
    }
  }
  return std::nullopt;
}

std::string last_line_of(const base::Descriptor& log) {
  const auto lines = base::split(base::trim(base::read_file(log.path())), '\n');
  return lines.empty() || lines.back().empty() ? "" : ": " + lines.back();
}

}  // namespace

std::optional<Rocprof> Rocprof::find_for(const DeviceInfo& device,
                                         std::chrono::duration<double> timeout) {
  const auto program = base::find_program(
      "rocprofv3", base::environment_variable("ROCM_PATH").value_or("/opt/rocm") + "/bin");
  return program && device.architecture.starts_with("gfx")
             ? std::optional{Rocprof{*program, timeout}}
             : std::nullopt;
}

std::string Rocprof::profile(const Result& result, const JobRequest& job,
                             const std::vector<std::string>& counters) const {
  const base::ScratchFolder folder;
  const auto log = base::create_scratch_file();
  std::vector<std::string> launcher{program_, "--pmc"};
  launcher.insert(launcher.end(), counters.begin(), counters.end());
  launcher.insert(launcher.end(),
                  {"--output-format", "csv", "-d", folder.path(), "-o", "gpx", "--"});
  try {
    Worker worker{timeout_, launcher, log.number()};
    worker.prepare(result, job);
    worker.run_between_markers();
    worker.dismiss_cleanly();
  } catch (const WorkerFailure& failure) {
    throw RuntimeError{fmt::format("under rocprofv3, {}{}", failure.what(), last_line_of(log))};
  }
  const auto table = find_table_in(folder.path());
  if (!table) {
    throw RuntimeError{"rocprofv3 wrote no counter_collection.csv" + last_line_of(log)};
  }
  return base::read_file(*table);
}

std::vector<CounterValue> Rocprof::count_in_one_pass(const Result& result, const JobRequest& job,
                                                     const std::vector<std::string>& names) const {
  const auto& device = *result.arm.device;
  std::set<std::string> counters;
  for (const auto& name : names) {
    counters.insert(profilers_name_for(name, device));
  }
  counters.erase("");
  std::map<std::string, double> sums;
  std::string failure;
  try {
    if (!counters.empty()) {
      sums = sum_between_markers(profile(result, job, {counters.begin(), counters.end()}),
                                 marker_kernel);
    }
  } catch (const Error& error) {
    failure = error.what();
  }
  std::vector<CounterValue> values;
  for (const auto& name : names) {
    if (const auto counter = profilers_name_for(name, device); sums.contains(counter)) {
      values.push_back(counted(name, sums.at(counter), device));
    } else if (counter.empty()) {
      values.push_back({.name = name, .reason = "rocprofv3 has no such counter on this GPU"});
    } else {
      values.push_back({name, CounterStatus::failed, std::nullopt,
                        failure.empty() ? "rocprofv3 gave no value for " + counter : failure});
    }
  }
  return values;
}

std::vector<CounterValue> Rocprof::count(const Result& result, const JobRequest& job,
                                         const std::vector<std::string>& names) const {
  auto values = count_in_one_pass(result, job, names);
  // The profiler refuses a set that does not fit into the hardware at once.
  for (auto& value : values) {
    if (value.status == CounterStatus::failed && names.size() > 1) {
      value = count_in_one_pass(result, job, {value.name}).front();
    }
  }
  return values;
}

}  // namespace gpx::bench
