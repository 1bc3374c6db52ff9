#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <latch>
#include <thread>
#include <vector>

namespace gpx::detail {

/// Threads that copy a transfer's chunks in order, each chunk once its owner has allowed it. They
/// share every chunk, so that the first is ready soon.
class CopyThreads {
 public:
  /// Copies a part of one chunk. `at` counts from the start of the transfer.
  using Copy = std::function<void(std::size_t at, std::size_t bytes)>;
  static constexpr std::size_t piece_bytes = std::size_t{256} << 10;

  /// `chunk_bytes` is a multiple of `piece_bytes`.
  CopyThreads(std::size_t bytes, std::size_t chunk_bytes, Copy copy);
  CopyThreads(const CopyThreads&) = delete;
  CopyThreads& operator=(const CopyThreads&) = delete;
  /// Gives up what is not yet copied.
  ~CopyThreads();

  void start(std::size_t threads);
  /// Allows the first `chunks`, or all if there are fewer.
  void allow(std::size_t chunks);
  void wait_for(std::size_t chunk) const { chunks_[chunk].copied.wait(); }

 private:
  struct Chunk {
    explicit Chunk(std::size_t pieces) : copied{static_cast<std::ptrdiff_t>(pieces)} {}

    std::latch allowed{1};
    std::latch copied;
  };

  void copy_pieces();

  std::size_t bytes_;
  std::size_t chunk_bytes_;
  Copy copy_;
  std::deque<Chunk> chunks_;
  std::size_t allowed_ = 0;
  std::atomic<std::size_t> next_byte_ = 0;
  std::atomic<bool> is_given_up_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace gpx::detail
