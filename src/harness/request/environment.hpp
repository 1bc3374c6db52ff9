#pragma once

#include "src/harness/request/request.hpp"

namespace gpx::bench {

/// Where, when and how a run was made.
Values describe_environment(const Request& request);

/// Replaces {host}, {rank} and {local_rank}. Outside MPI and Slurm, the ranks are 0.
std::string expand_placeholders(const std::string& text);

}  // namespace gpx::bench
