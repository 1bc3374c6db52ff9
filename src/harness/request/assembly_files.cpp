#include "src/harness/request/assembly_files.hpp"

#include <algorithm>
#include <set>

#include <gpx/error.hpp>

#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/short_names.hpp"
#include "src/inspect/inspector.hpp"

namespace gpx::bench {
namespace {

bool has_one_case_for_each_kernel(const Report& report) {
  std::set<std::string> seen;
  return std::ranges::all_of(report.results, [&](const Result& result) {
    return std::ranges::all_of(result.kernels, [&](const inspect::KernelCode& kernel) {
      return seen.insert(label_of(result.arm) + " " + kernel.name).second;
    });
  });
}

std::string why_no_kernels(const Result& result) {
  return inspect::can_inspect(result.arm.device->architecture)
             ? result.workload + " names no kernel of its own"
             : std::string{inspect::only_on_gpus};
}

/// Returns whether it wrote any.
bool write_assembly(const Report& report, inspect::AssemblyFolder& folder) {
  const auto labels = has_one_case_for_each_kernel(report)
                          ? std::vector<std::string>(report.results.size())
                          : short_case_names(pointers_to(report.results));
  bool has_written = false;
  std::set<std::string> notes;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const auto& result = report.results[index];
    const auto note = [&](const std::string& reason) {
      notes.insert(device_label_of(result.arm) + ": no assembly: " + reason);
    };
    if (result.is_ok() && result.kernels.empty() && !is_whole_program(result)) {
      note(why_no_kernels(result));
    }
    for (const auto& kernel : result.kernels) {
      if (kernel.assembly.empty()) {
        note(kernel.why_no_assembly);
      } else {
        folder.write({label_of(result.arm), labels[index]}, kernel);
        has_written = true;
      }
    }
  }
  std::ranges::for_each(notes, cli::print_note);
  return has_written;
}

void drop_surplus_assembly(Report& report) {
  constexpr std::size_t max_bytes = std::size_t{64} << 20;
  const bool is_sweep = std::ranges::any_of(report.results, &Result::is_best);
  std::size_t kept_bytes = 0;
  for (auto& result : report.results) {
    for (auto& kernel : result.kernels) {
      if ((is_sweep && !result.is_best) || kept_bytes + kernel.assembly.size() > max_bytes) {
        kernel.assembly.clear();
      }
      kept_bytes += kernel.assembly.size();
    }
  }
}

}  // namespace

cli::Outcome deliver_assembly(Report& report, inspect::AssemblyFolder& folder) {
  auto outcome = cli::Outcome::bad_input;
  try {
    outcome = write_assembly(report, folder) ? cli::Outcome::ok : cli::Outcome::nothing_ran;
  } catch (const InvalidArgument& error) {
    // A full disk must not cost the results.
    cli::print_note(error.what());
  }
  drop_surplus_assembly(report);
  return outcome;
}

}  // namespace gpx::bench
