#pragma once

#include <fcntl.h>

#include <gpx/bench/values.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::workloads {

/// Empties the file of an output option, and opens it.
inline base::Descriptor open_output(const bench::File& file) {
  return base::open_file(file.path, O_WRONLY | O_TRUNC,
                         "the scratch copy (in TMPDIR) of " + base::quote(file.name));
}

}  // namespace gpx::workloads
