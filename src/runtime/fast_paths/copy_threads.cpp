#include "src/runtime/fast_paths/copy_threads.hpp"

#include <algorithm>
#include <utility>

namespace gpx::detail {

CopyThreads::CopyThreads(std::size_t bytes, std::size_t chunk_bytes, Copy copy)
    : bytes_{bytes}, chunk_bytes_{chunk_bytes}, copy_{std::move(copy)} {
  for (std::size_t at = 0; at < bytes; at += chunk_bytes) {
    chunks_.emplace_back((std::min(chunk_bytes, bytes - at) + piece_bytes - 1) / piece_bytes);
  }
}

CopyThreads::~CopyThreads() {
  is_given_up_ = true;
  allow(chunks_.size());
}

void CopyThreads::start(std::size_t threads) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this] { copy_pieces(); });
  }
}

void CopyThreads::allow(std::size_t chunks) {
  for (; allowed_ < std::min(chunks, chunks_.size()); ++allowed_) {
    chunks_[allowed_].allowed.count_down();
  }
}

void CopyThreads::copy_pieces() {
  for (auto at = next_byte_.fetch_add(piece_bytes); at < bytes_;
       at = next_byte_.fetch_add(piece_bytes)) {
    auto& chunk = chunks_[at / chunk_bytes_];
    chunk.allowed.wait();
    if (is_given_up_) {
      return;
    }
    copy_(at, std::min(piece_bytes, bytes_ - at));
    chunk.copied.count_down();
  }
}

}  // namespace gpx::detail
