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

  /// The messages follow each other from the start of `data`, unless all are its first.
  void hash(const Queue& queue, const Buffer& data, std::size_t count, const Buffer& digests,
            bool is_same_input = false) const;
  [[nodiscard]] bench::Values describe(std::size_t count) const;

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

  /// Hashes the piece of `chunk`, whose bytes are in `data`, into the digest after its others.
  void hash(const Queue& queue, const Buffer& data, const Chunk& chunk,
            const Buffer& digests) const;
  [[nodiscard]] bench::Values describe() const;

 private:
  Program program_;
  Kernel kernel_;
};

}  // namespace gpx::workloads::sha256
