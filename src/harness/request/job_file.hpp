#pragma once

#include <filesystem>

#include <gpx/bench/workload.hpp>

#include "src/cli/flags.hpp"

namespace gpx::bench {

/// Adds the options of a job file to those of the command line, which win. A repeatable option gets
/// the values of both. The job's relative paths start at `folder`.
void add_job(cli::ParsedFlags job, const std::filesystem::path& folder, const Workload& workload,
             cli::ParsedFlags& flags);

}  // namespace gpx::bench
