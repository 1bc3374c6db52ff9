#pragma once

#include <string>
#include <vector>

#include <gpx/source.hpp>

#include "src/hal/program.hpp"

/// Both functions load runtimes, so they are for a child process.
namespace gpx::cc {

/// Throws InvalidArgument unless it has the form of a target.
void check_target(const std::string& target);

/// Whether it stands for every device of a kind.
bool is_group(const std::string& target);

/// The targets that a group stands for. Throws NoDevice if there is none.
std::vector<std::string> members_of(const std::string& group);

backend::CodeObject build_for(const std::string& target, const Source& source,
                              const BuildOptions& options);

}  // namespace gpx::cc
