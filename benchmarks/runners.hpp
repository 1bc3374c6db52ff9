#pragma once

#include <gpx/bench/workload.hpp>

#include "benchmarks/race.hpp"
#include "benchmarks/raw/runtime.hpp"

/// Each side of a race, with its verification.
namespace gpx::benchmark {

/// The default variant of a workload, in the one case that `options` ask for.
Runner workload_runner(const Device& device, const bench::Workload& workload,
                       const bench::Values& options);

/// A baseline whose output starts with `raw::fill_word`.
Runner filling_runner(const raw::Work& work, std::size_t bytes);

Runner raw_sha256_runner(raw::Runtime& runtime, std::size_t length, std::size_t count);
/// Hashes with OpenSSL, on as many threads as the host has.
Runner openssl_runner(std::size_t length, std::size_t count);

/// Blocking transfers of the same ordinary memory: the baseline, then gpx.
std::pair<Runner, Runner> transfer_runners(const Device& device, raw::Runtime& runtime,
                                           std::size_t bytes, bool is_write);

/// Work is counted in millions of launches.
Runner raw_launch_runner(raw::Runtime& runtime);
/// Launches the baseline's kernel through gpx: singly if `recorded` is 0, and otherwise as a replay
/// of that many launches.
Runner launch_runner(const Device& device, unsigned recorded);

}  // namespace gpx::benchmark
