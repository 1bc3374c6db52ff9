#include "src/harness/request/help.hpp"

#include <fmt/format.h>

#include <cerrno>

#include "src/base/text.hpp"
#include "src/cli/table.hpp"
#include "src/harness/request/options.hpp"

namespace gpx::bench {
namespace {

std::string describe(const Workload& workload) {
  const auto* operand = operand_of(workload);
  const auto flags = flags_of(workload);
  return fmt::format(
      "{}, in {}.\n{}Variants: {}.\n{}", workload.summary, workload.unit,
      operand != nullptr && !is_command(*operand) ? "FILE is " + operand->help + ".\n" : "",
      base::join(workload.variants),
      flags.empty() ? "" : "\n" + cli::describe_flags("Options of " + workload.name, flags));
}

/// What follows a workload's name. `operand` may be null.
std::string usage_after(const Option* operand) {
  if (operand == nullptr) {
    return "[OPTION...]";
  }
  return is_command(*operand) ? "[OPTION...] " + operand->value_name : "FILE [OPTION...]";
}

}  // namespace

std::vector<cli::Flag> general_flags() {
  return {
      {"backend", "LIST", "opencl, hip, or all that have a device (default: the best device's)",
       true},
      {"device", "LIST", "BACKEND[:INDEX|gpu|cpu|NAME] (default: $GPX_DEVICE, or the best)", true},
      {"language", "LIST", "opencl-c or hip (default: the backend's own)", true},
      {"variant", "LIST", "the workload's variants to run, or all (default: its first)", true},
      {"counters", "LIST", "hardware counters to read in an untimed pass; gpx-info lists them",
       true},
      {"asm", "FOLDER", "write each arm's assembly there, and keep it in a JSON result"},
      {"cold-cache", "", "empty the device's caches before each run, and time that alone"},
      {"quick", "", "one block: a figure with no interval and no verdict"},
      {"blocks", "N", "sets of fresh workers, at least 6 (default: 6)"},
      {"seed", "N", "for the inputs and the order of samples (default: 1)"},
      {"format", "FORMAT", "table, markdown, csv or json (default: by --output, else table)"},
      {"output", "FILE",
       "write the results there, instead of to standard output; {host}, {rank} and {local_rank} "
       "expand here and in --device"},
      {"job", "FILE", "take the workload and more options from this file"},
      {"timeout", "SECONDS", "for each request to a worker, or run of a program (default: 600)"},
      {"list", "", "list the workloads"},
      {"version", "", "print the version"},
      {"help,h", "", "print this help, or a workload's"}};
}

const Workload& all_workloads() {
  static const Workload all{.name = "all",
                            .summary = "Each of the above that needs no file and is no suite",
                            .variants = {}};
  return all;
}

std::string list_workloads(const std::vector<Workload>& workloads) {
  cli::Table table{{"workload", "variants", "what it measures"}};
  for (const auto& workload : workloads) {
    table.push_back({workload.name, base::join(workload.variants), workload.summary});
  }
  table.push_back({all_workloads().name, "", all_workloads().summary});
  return cli::to_aligned_text(table);
}

std::string help_for(const Workload* workload, const std::vector<Workload>& workloads) {
  const bool is_general = workload == nullptr || workload == &all_workloads();
  return fmt::format(
      "Usage: {} [OPTION...] {} {}\n\n{}\n{}\n"
      "Lists are comma-separated. Sizes take suffixes, such as 4KiB or 2GiB.\n"
      "Exit status: 0 all right, 1 a wrong result, 2 bad input, 3 the runtime failed, "
      "77 nothing ran, or a counter is unsupported.\n",
      program_invocation_short_name, is_general ? "WORKLOAD" : workload->name,
      usage_after(is_general ? nullptr : operand_of(*workload)),
      is_general ? list_workloads(workloads) : describe(*workload),
      cli::describe_flags("General options", general_flags()));
}

}  // namespace gpx::bench
