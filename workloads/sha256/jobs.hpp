#pragma once

#include <cstdint>
#include <memory>

#include <gpx/bench/workload.hpp>

#include "workloads/sha256/chunks.hpp"

namespace gpx::workloads::sha256 {

inline constexpr double bytes_per_gigabyte = 1e9;
inline constexpr std::uint32_t poison_word = 0xdead'beef;

/// Hashes random messages that lie in device memory.
std::unique_ptr<bench::Job> prepare_resident_job(const bench::Setup& setup);

/// Streams `--input` through the device. `budget` is that of Chunking.
std::unique_ptr<bench::Job> prepare_file_job(const bench::Setup& setup,
                                             std::size_t budget = Chunking{}.budget);

}  // namespace gpx::workloads::sha256
