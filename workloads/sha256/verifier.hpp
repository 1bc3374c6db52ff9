#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <gpx/bench/job.hpp>
#include <gpx/bench/values.hpp>

#include "src/base/os/descriptor.hpp"
#include "workloads/sha256/chunks.hpp"

namespace gpx::workloads::sha256 {

/// Checks one pass over an input against OpenSSL, and writes `--digests` if `options` has it.
class Verifier {
 public:
  Verifier(std::size_t message_size, const bench::Values& options);
  Verifier(const Verifier&) = delete;
  Verifier& operator=(const Verifier&) = delete;
  ~Verifier();

  /// OpenSSL's digests of the messages that end in this chunk, valid until the next call. Chunks
  /// must come in order.
  std::span<const Digest> expect(const Chunk& chunk, std::span<const std::byte> bytes);
  /// Compares the device's next digests, `actual`. A single `expected` digest stands for all of
  /// them.
  void compare(std::span<const Digest> expected, std::span<const Digest> actual);

  [[nodiscard]] const bench::Check& result() const { return result_; }

 private:
  class Context;

  std::size_t message_size_;
  std::unique_ptr<Context> piece_context_;
  std::vector<Digest> expected_;
  std::size_t compared_ = 0;
  std::optional<base::Descriptor> digest_file_;
  bench::Check result_;
};

}  // namespace gpx::workloads::sha256
