#pragma once

#include <string>
#include <vector>

#include <gpx/source.hpp>

#include "src/hal/program.hpp"

/// `members_of` and `build_for` load runtimes, so call them only in a child process.
namespace gpx::cc {

/// Throws InvalidArgument unless `target` has the form of a target.
void check_target(const std::string& target);

/// Whether `target` stands for every device of a kind, as "opencl" and "opencl-offline" do.
bool is_group(const std::string& target);
/// Whether it is one of AMD's offline devices, or all of them.
bool is_offline(const std::string& target);

/// The targets that a group stands for. Throws NoDevice if there is none.
std::vector<std::string> members_of(const std::string& group);

backend::CodeObject build_for(const std::string& target, const Source& source,
                              const BuildOptions& options);

}  // namespace gpx::cc
