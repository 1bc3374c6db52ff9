#include "src/harness/results/mean_speedup.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gpx::bench {
namespace {

double geometric_mean(const std::vector<ResultPair>& pairs, const auto& figure_of) {
  double sum = 0;
  for (const auto& pair : pairs) {
    sum += std::log(figure_of(pair));
  }
  return std::exp(sum / static_cast<double>(pairs.size()));
}

/// For each block that all results have, the geometric mean of one side's speeds.
std::vector<double> mean_speeds(const std::vector<ResultPair>& pairs,
                                const Result* ResultPair::* side) {
  auto blocks = SIZE_MAX;
  for (const auto& pair : pairs) {
    blocks = std::min({blocks, pair.baseline->blocks.size(), pair.candidate->blocks.size()});
  }
  std::vector<double> means(blocks);
  for (std::size_t block = 0; block < blocks; ++block) {
    means[block] = geometric_mean(pairs, [&](const ResultPair& pair) {
      const auto& result = *(pair.*side);
      return result.better == Better::higher ? result.blocks[block] : 1 / result.blocks[block];
    });
  }
  return means;
}

}  // namespace

Estimate mean_speedup(const std::vector<ResultPair>& pairs, SpeedupOfBlocks speedup_of_blocks) {
  Estimate mean{geometric_mean(pairs, [](const ResultPair& pair) { return pair.speedup.median; })};
  const auto of_blocks = speedup_of_blocks(mean_speeds(pairs, &ResultPair::baseline),
                                           mean_speeds(pairs, &ResultPair::candidate));
  // The mean of the medians is not the median of the means, and may lie just outside its interval.
  if (const auto interval = of_blocks.interval) {
    mean.interval = {std::min(interval->low, mean.median), std::max(interval->high, mean.median)};
  }
  return mean;
}

}  // namespace gpx::bench
