#pragma once

namespace gpx::compiler {

/// The source does not compile. Standard output has the error's name, standard error the log.
inline constexpr int exit_refused = 64;
/// From the dynamic loader.
inline constexpr int exit_library_missing = 127;

}  // namespace gpx::compiler
