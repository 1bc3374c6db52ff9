#pragma once

#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// Two results of the same work, and the candidate's speed-up.
struct ResultPair {
  const Result* baseline = nullptr;
  const Result* candidate = nullptr;
  Estimate speedup{};
};

/// `paired_speedup` or `unpaired_speedup`.
using SpeedupOfBlocks = Estimate (*)(const std::vector<double>&, const std::vector<double>&);

/// The geometric mean of the pairs' speed-ups. The cases of a block share its workers, so the
/// interval comes from one mean for each block.
Estimate mean_speedup(const std::vector<ResultPair>& pairs, SpeedupOfBlocks speedup_of_blocks);

}  // namespace gpx::bench
