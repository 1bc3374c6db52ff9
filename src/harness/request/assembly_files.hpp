#pragma once

#include "src/harness/results/result.hpp"
#include "src/inspect/assembly_folder.hpp"

namespace gpx::bench {

/// Writes ARM/KERNEL.s for each result, with a folder for its case between them if the cases need
/// that, and says why an arm that ran has none. The report then keeps only what a result file
/// should: of a sweep the best cases' assembly, and in all 64 MiB.
cli::Outcome deliver_assembly(Report& report, inspect::AssemblyFolder& folder);

}  // namespace gpx::bench
