#include <algorithm>
#include <functional>
#include <vector>

#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256/hasher.hpp"
#include "workloads/sha256/jobs.hpp"
#include "workloads/sha256/verifier.hpp"

namespace gpx::workloads::sha256 {
namespace {

/// Of one length, `stride` bytes apart.
struct Messages {
  std::size_t stride = 0;
  std::size_t length = 0;
  std::size_t count = 0;
};

Messages messages_of(const bench::Values& parameters) {
  const auto length = parameters.number("message_size");
  return {parameters.has("same_input") ? 0 : length, length, parameters.number("messages")};
}

class ResidentJob final : public bench::Job {
 public:
  explicit ResidentJob(const bench::Setup& setup)
      : options_{setup.options},
        seed_{setup.seed},
        messages_{messages_of(setup.parameters)},
        chunking_{messages_.length + (messages_.stride * (messages_.count - 1)), messages_.length},
        hasher_{setup.device, setup.language, setup.variant, messages_.length},
        data_{setup.device.create_buffer(chunking_.input_bytes + overread)},
        digests_{setup.device.create_buffer(messages_.count * sizeof(Digest))} {
    const auto queue = setup.device.create_queue();
    queue.fill(data_.slice(chunking_.input_bytes), std::uint8_t{0xff});
    for_each_chunk([&](const Chunk& chunk, std::span<const std::byte> bytes) {
      queue.write(data_.slice(chunk.offset), bytes);
    });
  }

  [[nodiscard]] bench::JobInfo info() const override {
    return {.work = static_cast<double>(messages_.length) * static_cast<double>(messages_.count) /
                    bytes_per_gigabyte,
            .details = hasher_.describe(messages_.count),
            .launches = {hasher_.launch_for(messages_.count)}};
  }

  void poison(const Queue& queue) override { queue.fill(digests_, poison_word); }

  void run(const Queue& queue) override {
    hasher_.hash(queue, data_, messages_.count, digests_, messages_.stride == 0);
  }

  bench::Check check(const Queue& queue) override {
    Verifier verifier{messages_.length, options_};
    std::vector<Digest> actual;
    const auto compare = [&](std::span<const Digest> expected, std::size_t first,
                             std::size_t count) {
      actual.resize(count);
      queue.read(digests_.slice(first * sizeof(Digest)), actual);
      verifier.compare(expected, actual);
    };

    std::span<const Digest> expected;
    for_each_chunk([&](const Chunk& chunk, std::span<const std::byte> bytes) {
      expected = verifier.expect(chunk, bytes);
      compare(expected, chunk.first_message, expected.size());
    });
    if (messages_.stride != 0) {
      return verifier.result();
    }
    const auto step = chunking_.budget / sizeof(Digest);
    for (std::size_t first = 1; first < messages_.count; first += step) {
      compare(expected, first, std::min(step, messages_.count - first));
    }
    // The CPU hashed the one message once, which is no figure to set beside the device's.
    return {.mismatch = verifier.result().mismatch};
  }

 private:
  void for_each_chunk(
      const std::function<void(const Chunk&, std::span<const std::byte>)>& use) const {
    std::vector<std::byte> bytes;
    for (auto chunk = chunking_.first(); chunk.bytes != 0; chunk = chunking_.after(chunk)) {
      bytes.resize(chunk.bytes);
      random_bytes(seed_, chunk.offset, bytes);
      use(chunk, bytes);
    }
  }

  bench::Values options_;
  std::uint64_t seed_;
  Messages messages_;
  Chunking chunking_;
  Hasher hasher_;
  Buffer data_;
  Buffer digests_;
};

}  // namespace

std::unique_ptr<bench::Job> prepare_resident_job(const bench::Setup& setup) {
  return std::make_unique<ResidentJob>(setup);
}

}  // namespace gpx::workloads::sha256
