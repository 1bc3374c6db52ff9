#pragma once

#include <cstddef>
#include <string>

#include <gpx/bench/job.hpp>
#include <gpx/device.hpp>

#include "workloads/sha256/chunks.hpp"

namespace gpx::workloads::sha256 {

/// Kernels read whole blocks, so a buffer of messages needs this much after the last one.
inline constexpr std::size_t overread = 128;

/// One variant's kernel, built for one device and one length of message.
class Hasher {
 public:
  Hasher(const Device& device, Language language, const std::string& variant, std::size_t length);

  /// The messages lie back to back in `data`. With `is_same_input`, every work-item hashes the
  /// first.
  void hash(const Queue& queue, const Buffer& data, std::size_t count, const Buffer& digests,
            bool is_same_input = false) const;
  [[nodiscard]] bench::Values describe(std::size_t count) const;
  [[nodiscard]] bench::LaunchInfo launch_for(std::size_t count) const {
    return {program_, kernel_, grid_for(count)};
  }

 private:
  [[nodiscard]] Grid grid_for(std::size_t count) const;

  std::size_t length_;
  std::size_t lanes_ = 1;
  std::size_t group_size_ = 64;
  Program program_;
  Kernel kernel_;
  Buffer padding_;  ///< None for the plain kernel.
};

/// One work-item that hashes a message piece by piece, and keeps its state in the digest.
class PieceHasher {
 public:
  PieceHasher(const Device& device, Language language);

  /// Hashes `chunk.piece` from `data`. Its digest follows those of the chunk's whole messages.
  void hash(const Queue& queue, const Buffer& data, const Chunk& chunk,
            const Buffer& digests) const;
  [[nodiscard]] bench::Values describe() const;

 private:
  Program program_;
  Kernel kernel_;
};

}  // namespace gpx::workloads::sha256
