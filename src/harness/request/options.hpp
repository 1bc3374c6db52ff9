#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "src/cli/flags.hpp"

/// A workload's own options.
namespace gpx::bench {

std::vector<cli::Flag> flags_of(const Workload& workload);

/// `flags` must hold the workload's operand, if any, under the name of its option.
Values read_options(const cli::ParsedFlags& flags, const Workload& workload);
Values options_in_all(const Workload& workload);

/// The workload's positional option, or null.
const Option* operand_of(const Workload& workload);
/// Whether the operand is a program and its arguments, which follow `--`.
bool is_command(const Option& operand);

/// Where the path starts in one value of an option; `npos` if it holds none.
std::size_t path_start(OptionKind kind, std::string_view value);

bool writes_files(OptionKind kind);

}  // namespace gpx::bench
