#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace gpx::workloads::sha256 {

using Digest = std::array<std::uint8_t, 32>;

/// The part of a chunk that is hashed alone: the input's short last message, or a part of a message
/// that is too long for one chunk.
struct Piece {
  std::size_t length = 0;  ///< 0 if there is none.
  std::size_t before = 0;  ///< The bytes of the message in earlier chunks.
  std::size_t total = 0;

  [[nodiscard]] bool ends_message() const { return length != 0 && before + length == total; }
};

/// As much of the input as is on the device at once: whole messages, then perhaps a piece.
struct Chunk {
  std::size_t offset = 0;
  std::size_t bytes = 0;  ///< 0 past the end.
  std::size_t first_message = 0;
  std::size_t whole_messages = 0;
  Piece piece{};

  [[nodiscard]] std::size_t digests() const {
    return whole_messages + (piece.ends_message() ? 1 : 0);
  }
};

/// Cuts an input into chunks. Its last message may be short, and a message may span many chunks.
struct Chunking {
  std::size_t input_bytes = 0;
  std::size_t message_size = 0;
  /// The most bytes for a chunk and its digests together; a multiple of 64.
  std::size_t budget = std::size_t{16} << 20;

  [[nodiscard]] bool splits_messages() const { return message_size > budget - sizeof(Digest); }
  /// No chunk has more bytes or whole messages than the first.
  [[nodiscard]] Chunk first() const { return at(0); }
  [[nodiscard]] Chunk after(const Chunk& chunk) const { return at(chunk.offset + chunk.bytes); }

 private:
  [[nodiscard]] Chunk at(std::size_t offset) const;
};

}  // namespace gpx::workloads::sha256
