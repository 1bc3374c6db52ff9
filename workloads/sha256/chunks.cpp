#include "workloads/sha256/chunks.hpp"

#include <algorithm>

namespace gpx::workloads::sha256 {

Chunk Chunking::at(std::size_t offset) const {
  Chunk chunk{.offset = offset, .first_message = offset / message_size};
  const auto left = input_bytes - offset;
  if (splits_messages()) {
    const auto before = offset % message_size;
    const auto total = std::min(message_size, before + left);
    chunk.bytes = std::min(budget, total - before);
    chunk.piece = {chunk.bytes, before, total};
  } else {
    chunk.bytes = std::min(left, budget / (message_size + sizeof(Digest)) * message_size);
    chunk.whole_messages = chunk.bytes / message_size;
    const auto rest = chunk.bytes % message_size;
    chunk.piece = {rest, 0, rest};
  }
  return chunk;
}

}  // namespace gpx::workloads::sha256
