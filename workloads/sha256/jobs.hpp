#pragma once

#include <cstdint>
#include <memory>

#include <gpx/bench/workload.hpp>

#include "workloads/common/cases.hpp"
#include "workloads/sha256/chunks.hpp"

namespace gpx::workloads::sha256 {

/// The number of messages that AMD's own runtime test hashes.
inline constexpr std::uint64_t default_messages = 87'296;

/// Hashes random messages that lie in device memory.
std::unique_ptr<bench::Job> prepare_resident_job(const bench::Setup& setup);

/// Streams `--input` through the device. `budget` is that of Chunking.
std::unique_ptr<bench::Job> prepare_file_job(const bench::Setup& setup,
                                             std::size_t budget = Chunking{}.budget);

}  // namespace gpx::workloads::sha256
