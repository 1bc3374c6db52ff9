#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "src/base/os/descriptor.hpp"
#include "workloads/sha256/chunks.hpp"
#include "workloads/sha256/hasher.hpp"

namespace gpx::workloads::sha256 {

/// Hashes a file of any size in constant memory. One thread copies out of the page cache far slower
/// than the bus takes it, so several threads work at once, each with its own Stage: a queue and its
/// buffers.
class FileStream {
 public:
  using Sink = std::function<void(const Chunk& chunk, std::span<const Digest> digests)>;
  enum class Order {
    of_file,  ///< The sink gets chunks in file order, on one thread at a time.
    any,      ///< The sink runs on many threads at once.
  };

  FileStream(const bench::Setup& setup, std::size_t budget);

  [[nodiscard]] const Chunking& chunking() const { return chunking_; }
  [[nodiscard]] bench::Values describe() const;
  void poison();
  /// One pass, in which `sink` gets every chunk.
  void hash(Order order, const Sink& sink);
  /// Reads a chunk again for the CPU reference, since a pass keeps no whole chunk on the host.
  void read(const Chunk& chunk, std::span<std::byte> bytes) const;

 private:
  struct Stage {
    Queue queue;
    HostBuffer windows;
    HostBuffer host_digests;
    Buffer data;
    Buffer digests;
  };

  void upload(const Stage& stage, const Chunk& chunk) const;
  void hash_on_device(const Stage& stage, const Chunk& chunk) const;

  base::Descriptor file_;
  Chunking chunking_;
  std::optional<Hasher> hasher_;
  std::optional<PieceHasher> piece_hasher_;
  std::vector<Stage> stages_;
};

}  // namespace gpx::workloads::sha256
