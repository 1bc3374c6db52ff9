#pragma once

#include <functional>
#include <vector>

#include "bench/request.hpp"
#include "bench/result.hpp"
#include "bench/user_files.hpp"

namespace gpx::bench {

/// Measures one case on every arm, in blocks of fresh workers that take turns. An arm that fails
/// loses all its figures, and the others go on. `on_block` is told before each block.
std::vector<Result> measure_case(const Request& request, const UserFiles& files,
                                 const std::vector<Arm>& arms, const Values& parameters,
                                 const std::function<void(std::size_t block)>& on_block);

}  // namespace gpx::bench
