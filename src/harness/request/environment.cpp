#include "src/harness/request/environment.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>

#include <gpx/version.hpp>

#include "src/base/parallel.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

using Names = std::initializer_list<const char*>;

/// mpirun's variables come first, since it may run inside a Slurm job.
const Names rank_variables{"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"};
const Names local_rank_variables{"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"};

std::optional<std::uint64_t> first_number_in(Names variables) {
  for (const auto* name : variables) {
    if (const auto text = base::environment_variable(name)) {
      return base::parse_whole_number(*text);
    }
  }
  return std::nullopt;
}

utsname this_system() {
  utsname system{};
  uname(&system);
  return system;
}

/// What follows `mark` on the first line of a file that starts with `key`.
std::string entry_of(const char* path, std::string_view key, std::string_view mark) {
  std::ifstream file{path};
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) {
      return base::replace_all(base::trim(base::after(line, mark)), "\"", "");
    }
  }
  return "";
}

/// Result files are shared, so a variable that looks like a credential is left out.
bool steers_a_runtime(std::string_view name) {
  constexpr std::array prefixes{"GPX_", "HIP_", "HIPRTC_", "ROCR_", "ROC_",  "ROCM_",  "HSA_",
                                "GPU_", "AMD_", "OCL_",    "POCL_", "CUDA_", "OPENCL_"};
  constexpr std::array secrets{"TOKEN", "SECRET", "PASS", "KEY", "AUTH"};
  return std::ranges::any_of(prefixes,
                             [&](const char* prefix) { return name.starts_with(prefix); }) &&
         std::ranges::none_of(
             secrets, [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

}  // namespace

Values describe_environment(const Request& request) {
  const auto system = this_system();
  Values values{{"host", std::string{system.nodename}},
                {"os", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
                {"distribution", entry_of("/etc/os-release", "PRETTY_NAME", "=")},
                {"cpu", entry_of("/proc/cpuinfo", "model name", ":")},
                {"cpu_threads", base::host_threads()},
                {"gpx_version", std::string{version()}},
                {"time", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
                {"seed", request.seed},
                {"blocks", request.blocks}};
  if (const auto rank = first_number_in(rank_variables)) {
    values.set("rank", *rank);
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const auto name = base::before(*entry, "="); steers_a_runtime(name)) {
      values.set(name, std::string{base::after(*entry, "=")});
    }
  }
  return values;
}

std::string expand_placeholders(const std::string& text) {
  const auto rank = [](Names variables) {
    return std::to_string(first_number_in(variables).value_or(0));
  };
  auto expanded = base::replace_all(text, "{rank}", rank(rank_variables));
  expanded = base::replace_all(expanded, "{local_rank}", rank(local_rank_variables));
  return base::replace_all(expanded, "{host}", this_system().nodename);
}

}  // namespace gpx::bench
