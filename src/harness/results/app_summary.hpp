#pragma once

#include <vector>

#include "src/cli/table.hpp"
#include "src/harness/results/result.hpp"

namespace gpx::bench {

inline constexpr const char* app_workload_name = "app";

/// Whether these are the results of `gpx-run app`.
bool is_of_app(const Report& report);

/// The kernel's name, or "whole program".
std::string app_case_label(const Result& result);

/// The whole program's time, and its parts.
cli::Table program_table_of(const Report& report);
/// No rows if the program launched nothing.
cli::Table kernel_table_of(const Report& report);

/// Whether it is a program's own result, and not that of one of its kernels.
bool is_whole_program(const Result& result);

}  // namespace gpx::bench
