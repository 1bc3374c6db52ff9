#include <atomic>
#include <bit>

#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256/file_stream.hpp"
#include "workloads/sha256/jobs.hpp"
#include "workloads/sha256/verifier.hpp"

namespace gpx::workloads::sha256 {
namespace {

/// A checksum of a chunk's digests and their positions in the file. A timed pass has no room to
/// keep its digests and no time to check them, so the sum of these is compared with that of the
/// checked pass.
std::uint64_t fingerprint(const Chunk& chunk, std::span<const Digest> digests) {
  std::uint64_t sum = 0;
  std::uint64_t place = chunk.first_message;
  for (const auto& digest : digests) {
    const auto [a, b, c, d] = std::bit_cast<std::array<std::uint64_t, 4>>(digest);
    sum += scramble(scramble(scramble(scramble(a + place++) + b) + c) + d);
  }
  return sum;
}

class FileJob final : public bench::Job {
 public:
  FileJob(const bench::Setup& setup, std::size_t budget)
      : options_{setup.options}, stream_{setup, budget} {}

  [[nodiscard]] bench::JobInfo info() const override {
    return {.work = static_cast<double>(stream_.chunking().input_bytes) / bytes_per_gigabyte,
            .details = stream_.describe(),
            .has_device_time = false};
  }

  void poison(const Queue& /*queue*/) override {
    stream_.poison();
    last_run_ = 0;
  }

  void run(const Queue& /*queue*/) override {
    last_run_ = 0;
    stream_.hash(FileStream::Order::any, [&](const Chunk& chunk, auto digests) {
      last_run_ += fingerprint(chunk, digests);
    });
  }

  bench::Check check(const Queue& /*queue*/) override {
    if (!checked_pass_) {
      checked_pass_ = run_checked_pass();
    }
    auto check = *checked_pass_;
    if (check.mismatch.empty() && last_run_ != expected_) {
      check.mismatch =
          "a pass gave other digests than the one checked against OpenSSL; did the file change?";
    }
    return check;
  }

 private:
  bench::Check run_checked_pass() {
    Verifier verifier{stream_.chunking().message_size, options_};
    std::vector<std::byte> bytes;
    stream_.hash(FileStream::Order::of_file, [&](const Chunk& chunk, auto digests) {
      bytes.resize(chunk.bytes);
      stream_.read(chunk, bytes);
      const auto expected = verifier.expect(chunk, bytes);
      verifier.compare(expected, digests);
      expected_ += fingerprint(chunk, expected);
    });
    return verifier.result();
  }

  bench::Values options_;
  FileStream stream_;
  std::atomic<std::uint64_t> last_run_ = 0;
  std::uint64_t expected_ = 0;
  std::optional<bench::Check> checked_pass_;
};

}  // namespace

std::unique_ptr<bench::Job> prepare_file_job(const bench::Setup& setup, std::size_t budget) {
  return std::make_unique<FileJob>(setup, budget);
}

}  // namespace gpx::workloads::sha256
